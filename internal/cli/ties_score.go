package cli

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/contacts"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/sim"
)

// A control is a file of known relations.
type control struct {
	*os.File
	groups bool
	// layer is the one that it scores, or "" for all that have no file of their own.
	layer string
}

type controls []control

func (f *tiesFlags) openControls(layers []belief.LayerConfig) (all controls, err error) {
	var names []string
	for _, l := range layers {
		names = append(names, l.Name)
	}
	for i, path := range slices.Concat(f.groups, f.truth) {
		c := control{groups: i < len(f.groups)}
		if _, err := os.Stat(path); err != nil && strings.Contains(path, "=") {
			if c.layer, path, _ = strings.Cut(path, "="); !slices.Contains(names, c.layer) {
				return all, usagef("the rules have no layer %q%s", c.layer, problem.Hint(c.layer, names))
			}
		}
		if slices.ContainsFunc(all, func(other control) bool { return other.layer == c.layer }) {
			return all, usagef("a layer is scored against one file; give each its own, as in --truth %s=FILE", names[0])
		} else if err := f.spare(path); err != nil {
			return all, err
		}
		if c.File, err = openFile(path); err != nil {
			return all, err
		}
		all = append(all, c)
	}
	return all, nil
}

func (all controls) close() {
	for _, c := range all {
		c.Close()
	}
}

// read returns each file's truth, under the name of its layer.
func (all controls) read(log *contacts.Log, survey contacts.Survey) (truths map[string]*belief.Truth, err error) {
	truths = map[string]*belief.Truth{}
	for _, c := range all {
		if c.groups {
			truths[c.layer], err = log.Groups(c.Name(), c)
		} else {
			truths[c.layer], err = log.Ties(c.Name(), c, survey)
		}
		if err != nil {
			return nil, err
		}
	}
	return truths, nil
}

func (a *app) warnOfTies(n contacts.Network, c belief.Config) {
	for _, w := range n.Log.Warnings() {
		a.warnf("%v", w)
	}
	tally, step := n.Mind.Tally, n.Log.Step
	if tally.Repeated > 0 {
		a.warnf("a pair counts once in a scan, which leaves out %s", count(tally.Repeated, "repeat"))
	}
	if tally.Unnoticed > 0 {
		a.warnf("%s went unnoticed, as attention is %d", count(tally.Unnoticed, "contact"), c.Memory.Attention)
	}
	if tally.Displaced > 0 {
		a.warnf("memory was full, and lost %d beliefs or open channels", tally.Displaced)
	}
	switch long := slices.ContainsFunc(c.Interactions, func(r belief.Rule) bool { return r.MinScans > 1 || r.MinDuration > 0 }); {
	case long && step > c.Scan+c.Gap:
		a.warnf("scans are at least %v apart, so with --scan %v no meeting lasts beyond one", sim.Time(step), sim.Time(c.Scan))
	case step > 0 && step < c.Scan-c.Gap:
		a.warnf("some scans are only %v apart, which is less than --scan %v; each still adds one to a run", sim.Time(step), sim.Time(c.Scan))
	}
}

func (a *app) printTies(path string, n contacts.Network, c belief.Config, truths map[string]*belief.Truth) error {
	table := [][]string{{"layer", "rows", "edges"}}
	if len(truths) > 0 {
		table[0] = append(table[0], "hits", "quality", "coverage", "recall", "chance", "people scored")
	}
	var layers []object
	for i, name := range n.Layers {
		truth, ok := truths[name]
		if !ok {
			truth = truths[""]
		}
		layer, row := scoreLayer(n, belief.Layer(i), truth)
		layers, table = append(layers, layer), append(table, row)
	}
	log, tally := n.Log, n.Mind.Tally
	result := object{
		{"rows", log.Rows}, {"people", log.People.Len()}, {"scans", log.Scans}, {"self_contacts", log.SelfContacts},
		{"repeats", tally.Repeated}, {"unnoticed", tally.Unnoticed}, {"displaced", tally.Displaced}, {"layers", layers},
	}
	return a.print(result, func(w io.Writer) {
		form := "t i j"
		if log.Spans() {
			form = "start end i j"
		}
		fmt.Fprintf(w, "%s: %s of %s, with %s", store.Plain(filepath.Base(path)), count(log.Rows, "row"), form, count(log.People.Len(), "id"))
		if log.Scans > 0 {
			day, clock := c.Calendar.At(log.First)
			fmt.Fprintf(w, ", over %v from %v %s", sim.Time(log.Last-log.First), day, time.UnixMicro(clock).UTC().Format(time.TimeOnly))
		}
		fmt.Fprintln(w)
		printTable(w, table)
	})
}

// scoreLayer returns a layer's figures for JSON and for a table. The truth may be nil.
func scoreLayer(n contacts.Network, layer belief.Layer, truth *belief.Truth) (object, []string) {
	name, rows := n.Layers[layer], n.Mind.Tally.Counted[layer]
	if truth == nil {
		edges := len(slices.DeleteFunc(n.Beliefs(layer), func(b belief.Belief) bool { return b.Strength <= 0 }))
		return object{{"name", name}, {"rows", rows}, {"edges", edges}, {"hits", nil}, {"quality", nil}, {"coverage", nil}, {"recall", nil}},
			[]string{name, fmt.Sprint(rows), fmt.Sprint(edges)}
	}
	s := n.Mind.Score(n.Log.Last, layer, truth)
	return object{
			{"name", name}, {"rows", rows}, {"edges", s.Edges}, {"hits", s.Hits}, {"quality", s.Quality}, {"coverage", s.Coverage},
			{"recall", s.Recall}, {"quality_all", s.QualityAll}, {"chance", s.Chance}, {"people", s.People}, {"true_edges", s.TrueEdges},
		}, []string{
			name, fmt.Sprint(rows), fmt.Sprint(s.Edges), fmt.Sprint(s.Hits),
			ratio(s.Quality), ratio(s.Coverage), ratio(s.Recall), ratio(s.Chance), fmt.Sprint(s.People),
		}
}

func ratio(x float64) string {
	if math.IsNaN(x) {
		return "-"
	}
	return fmt.Sprintf("%.3f", x)
}
