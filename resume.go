package folkwork

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/sim"
)

// A Patch is what to change as a save is resumed. The zero Patch changes nothing.
type Patch struct {
	// Scenario, unless empty, is the path of edited files to use in place of the
	// saved ones. It is within FS if that is set.
	Scenario string
	FS       fs.FS
	// Settings add to those that the run was started with.
	Settings
	// AllowLoss lets saved data that the edited scenario has no place for be dropped.
	AllowLoss bool
}

// Resume continues a save. Under a patch, things are matched by name, new fields
// take their defaults, an agent whose action is gone starts afresh, and the script's
// migrate function may do the rest. [Run.Changes] tells what was done.
func Resume(save io.Reader, patch Patch) (*Run, error) {
	s, err := readSave(save, patch.Limits.Filled().Save)
	if err != nil {
		return nil, err
	}
	sc, notes, err := s.scenario(patch)
	if err != nil {
		return nil, err
	}
	w, changes, err := sim.Restore(sc.built.Model, s.State)
	if err != nil {
		return nil, err
	}
	r := sc.attach(w)
	r.changes, r.sampled = append(notes, changes.Notes...), min(s.Sampled, w.Now())
	lost := append(changes.Lost, r.restoreInputs(s)...)
	if edited := s.editedIn(sc.files); edited != nil {
		r.changes = slices.Insert(r.changes, 0, "the files that differ from the saved ones: "+strings.Join(edited, ", "))
		if changes.Orphans, err = r.migrate(changes.Orphans); err != nil {
			return nil, err
		}
	}
	if w.Stopped() {
		if r.fail(w.Recheck()); r.err != nil {
			return nil, r.err
		} else if !w.Stopped() {
			r.changes = append(r.changes, "the stop condition no longer holds, so the run goes on")
		}
	}
	losses := sc.losses(lost, changes.Orphans)
	if len(losses) > 0 && !patch.AllowLoss {
		return nil, fmt.Errorf("%w\nA migrate(me, old) function can carry old fields over; --allow-loss drops what is left", sc.locate(losses))
	}
	for _, loss := range losses {
		r.changes = append(r.changes, strings.Replace(loss.Message, "resuming would drop", "dropped", 1))
	}
	return r, nil
}

// migrate returns the orphans that the script's migrate function leaves.
func (r *Run) migrate(orphans []sim.Orphan) ([]sim.Orphan, error) {
	fields := func(orphans []sim.Orphan) map[string]bool {
		names := map[string]bool{}
		for _, o := range orphans {
			names[o.Agent.Kind().Name()+"."+o.Field] = true
		}
		return names
	}
	before := fields(orphans)
	left, err := r.session.Migrate(orphans)
	after := fields(left)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if !after[name] {
			r.changes = append(r.changes, "migrate has taken the saved "+name)
		}
	}
	return left, r.scenario.locate(err)
}

// Changes tells how a resumed run was fitted to its patch.
func (r *Run) Changes() []string { return slices.Clone(r.changes) }

func (s saved) scenario(patch Patch) (sc *Scenario, notes []string, err error) {
	files, kept := scenario.NewFiles(nil, s.Main, "", patch.Limits), maps.Clone(s.Files)
	if patch.Scenario != "" {
		if files, err = open(patch.FS, patch.Scenario, patch.Limits); err != nil {
			return nil, nil, err
		}
		maps.DeleteFunc(kept, func(name string, _ []byte) bool { return !scenario.Outside(name) })
	}
	files.Keep(kept)
	declared := scenario.ReadOutline(files)
	for _, name := range slices.Sorted(maps.Keys(s.Params)) {
		if !slices.ContainsFunc(declared.Params, func(p scenario.Param) bool { return p.Name == name }) {
			notes = append(notes, fmt.Sprintf("the param %s, which was set to %v, is gone", name, s.Params[name]))
			delete(s.Params, name)
		}
	}
	maps.DeleteFunc(s.Data, func(name, _ string) bool { return !slices.Contains(declared.Data, name) })
	sc, err = (&Scenario{files: files, settings: scenario.Settings{Params: s.Params, Data: s.Data}}).With(patch.Settings)
	for i := 0; err == nil && i < len(sc.built.Params); i++ {
		if p := sc.built.Params[i]; s.Values[p.Name] != nil && fmt.Sprint(s.Values[p.Name]) != fmt.Sprint(p.Value) {
			notes = append(notes, fmt.Sprintf("the param %s was %v, and is now %v", p.Name, s.Values[p.Name], p.Value))
		}
	}
	return sc, notes, err
}

// editedIn names those of the scenario's own files that differ from the saved ones.
func (s saved) editedIn(files *scenario.Files) (names []string) {
	for name, data := range files.Contents() {
		if !scenario.Outside(name) && !bytes.Equal(data, s.Files[name]) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (r *Run) restoreInputs(s saved) (lost []string) {
	for i, in := range s.Inputs {
		if i < s.Applied && in.Time <= r.Now() {
			r.inputs = append(r.inputs, Input(in))
			r.applied++
			r.heed(Input(in))
		} else if err := r.Send(Input(in)); err != nil {
			lost = append(lost, fmt.Sprintf("the input for %v (%v)", in.Time, err))
		}
	}
	return lost
}

// losses names what is lost, a field at a time, at its place in the YAML.
func (sc *Scenario) losses(lost []string, orphans []sim.Orphan) (all problem.List) {
	seen := map[string]bool{}
	for _, o := range orphans {
		name := o.Agent.Kind().Name() + "." + o.Field
		if seen[name] {
			continue
		}
		seen[name] = true
		why := errors.New("the field is gone")
		if o.Misfit != nil {
			why = fmt.Errorf("its type has changed: %w", errors.Unwrap(o.Misfit))
		}
		all.Add(sc.built.PlaceOf(o.Agent.Kind(), o.Field).Errorf("resuming would drop the saved %s, since %v", name, why))
	}
	for _, what := range lost {
		all.Add(problem.Place{File: sc.files.Main}.Errorf("resuming would drop %s", what))
	}
	return all
}
