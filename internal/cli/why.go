package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/internal/why"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

// endlessSearch is the events after which --doing gives up on a run that has no end.
const endlessSearch = 50_000_000

type whyFlags struct {
	scenarioFlags
	seed         seedFlag
	input, doing string
}

func (a *app) whyCommand() *cobra.Command {
	var f whyFlags
	cmd := &cobra.Command{
		Use: "why SCENARIO|SAVE AGENT [TIME]", Short: "Explain what an agent is doing", Args: cobra.RangeArgs(2, 3),
		Long: "Explain what an agent is doing at a time, or when the run ends, as a chain of causes.\n\n" +
			"AGENT is an id, a name, a field of the world that holds an agent, or with --doing a kind.",
		Example: "  folk why duel hero 2s\n  folk why village villager --doing shelter\n  folk why town.folk \"Ada Foxcombe\"",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 3 && f.until.set {
				return usagef("the time is given twice")
			} else if len(args) == 3 {
				if err := f.until.Set(args[2]); err != nil {
					return usageError{err}
				}
			}
			var run *folkwork.Run
			var err error
			if subjectOf(args[0]) != aSave {
				run, err = a.startForWhy(args[0], &f)
			} else if cmd.Flags().Changed("seed") || len(f.set)+len(f.data) > 0 {
				return usagef("a save has its own seed and settings")
			} else {
				run, err = a.rewind(args[0], &f.until)
			}
			if err == nil {
				err = a.feed(run, f.input)
			}
			if err != nil {
				return err
			}
			return a.explain(run, args[1], &f)
		},
	}
	addSeed(cmd, &f.seed)
	f.scenarioFlags.add(cmd)
	cmd.Flags().Var(&f.until, "at", "the same as TIME")
	cmd.Flags().Lookup("until").Hidden = true
	cmd.Flags().StringVar(&f.input, "input", "", "feed timestamped messages from a `FILE` of JSON Lines or CSV")
	cmd.Flags().StringVar(&f.doing, "doing", "", "stop sooner, when the agent first starts this `ACTION`")
	return cmd
}

func (a *app) startForWhy(name string, f *whyFlags) (*folkwork.Run, error) {
	sc, err := a.load(name, &f.scenarioFlags)
	if err != nil {
		return nil, err
	}
	return sc.Start(uint64(f.seed)), nil
}

// rewind returns a saved run at its start, or as it was saved if a patch has made its past
// one that cannot be replayed. The time to explain is by default that of the save.
func (a *app) rewind(path string, at *timeFlag) (*folkwork.Run, error) {
	saved, err := resume(path, folkwork.Patch{Settings: folkwork.Settings{Limits: a.limits}})
	if err != nil {
		return nil, err
	}
	*at = timeFlag{at.or(saved.Now()), true}
	trial, err := why.Rerun(saved)
	if err == nil {
		_, err = why.Arrive(trial, saved, func() bool { return true })
	}
	if err == nil && trial.Digest() == saved.Digest() {
		return why.Rerun(saved)
	} else if at.time < saved.Now() {
		return nil, fmt.Errorf("%s has been through a patch, so nothing can be replayed before %v, when it was saved", path, saved.Now())
	}
	return saved, nil
}

func (a *app) explain(run *folkwork.Run, who string, f *whyFlags) error {
	_, _, world, _ := peek.Open(run).Parts()
	search := &agentSearch{text: who, world: world}
	tracer := why.Follow(run)
	tracer.Keep = search.keep
	until := f.until.or(run.Scenario().Until())

	var id int64
	var err, failure error
	if f.doing != "" {
		id, err = a.runUntilDoing(run, tracer, search, f.doing, until)
	} else {
		failure = run.RunUntil(until)
		id, err = search.find()
	}
	if err != nil {
		return errors.Join(failure, err)
	}
	e := tracer.Explain(id)
	err = a.print(e, func(w io.Writer) {
		if f.doing == "" && f.until.set && run.Now() < until && failure == nil {
			fmt.Fprintf(w, "The run ends before %v.\n", until)
		}
		printExplanation(w, e)
	})
	return errors.Join(err, failure)
}

// runUntilDoing runs until an agent of the search's begins an action, and returns its id.
func (a *app) runUntilDoing(run *folkwork.Run, tracer *why.Tracer, search *agentSearch, action string, until sim.Time) (int64, error) {
	var begun []string
	found := int64(-1)
	tracer.Also = func(r sim.Record) {
		if r.What != sim.Began || r.Name != action && slices.Contains(begun, r.Name) || !search.fits(r.Agent) && !search.ofKind(r.Agent) {
			return
		} else if begun = append(begun, r.Name); r.Name == action && found < 0 {
			found = r.Agent.ID()
		}
	}
	keep := tracer.Keep
	tracer.Keep = func(gone sim.Agent) bool { return gone.ID() == found || keep(gone) }
	err := why.StepWhile(run, until, func() bool {
		return found < 0 && a.ctx.Err() == nil && (until != sim.Forever || run.Events() < endlessSearch)
	})
	if found >= 0 {
		return found, nil
	} else if err = errors.Join(err, a.ctx.Err()); err != nil {
		return 0, err
	} else if _, err := search.find(); begun == nil && err != nil && search.kind() == nil {
		return 0, err
	}
	return 0, fmt.Errorf("by %v, %q has not started %q%s", run.Now(), search.text, action, problem.Hint(action, begun))
}

func printExplanation(w io.Writer, e why.Explanation) {
	oneLine := strings.NewReplacer("\n", " ", "\t", " ")
	when := why.Rounded(sim.Seconds(e.Time))
	if e.Clock != "" {
		when += ", " + e.Clock
	}
	fmt.Fprintf(w, "At %s: %s\nWhy, with each line the cause of the one above:\n", when, store.Plain(oneLine.Replace(e.Text)))
	var rows [][]string
	for _, step := range e.Chain {
		if step.Source != "" {
			step.Text += "  [" + step.Source + "]"
		}
		rows = append(rows, []string{cmp.Or(step.Clock, why.Rounded(sim.Seconds(step.Time))), oneLine.Replace(step.Text)})
	}
	printTable(w, rows)
}

// An agentSearch is a user's words for an agent, who may be gone by the time in question.
type agentSearch struct {
	text  string
	world *sim.World
	gone  []int64
}

func (s *agentSearch) fits(a sim.Agent) bool {
	if id, err := strconv.ParseInt(s.text, 10, 64); err == nil {
		return a.ID() == id
	} else if a.ID() == 0 {
		return strings.EqualFold(s.text, "world")
	}
	self := s.world.Self()
	field := self.Kind().FieldNamed(strings.TrimPrefix(s.text, "world."))
	return field != nil && field.Get(self).Agent() == a ||
		strings.EqualFold(s.text, words.NameOf(a)) || strings.EqualFold(s.text, a.String())
}

func (s *agentSearch) kind() *sim.Kind {
	for _, k := range s.world.Model().Kinds()[1:] {
		if k.Name() == s.text {
			return k
		}
	}
	return nil
}

func (s *agentSearch) ofKind(a sim.Agent) bool { k := s.kind(); return k != nil && a.Is(k) }

// maxNamesakes bounds those of one name who are kept, and who are listed.
const maxNamesakes = 10

func (s *agentSearch) keep(a sim.Agent) bool {
	if len(s.gone) == maxNamesakes || !s.fits(a) {
		return false
	}
	s.gone = append(s.gone, a.ID())
	return true
}

// find prefers the living. A kind will do if it has one agent.
func (s *agentSearch) find() (int64, error) {
	var ids []int64
	var names []string
	for _, a := range slices.AppendSeq([]sim.Agent{s.world.Self()}, s.world.Agents(nil)) {
		if s.fits(a) || s.ofKind(a) {
			ids = append(ids, a.ID())
		} else if name := words.NameOf(a); name != a.String() {
			names = append(names, strings.TrimPrefix(name, "the "))
		}
	}
	if ids == nil {
		ids = s.gone
	}
	switch {
	case len(ids) == 1:
		return ids[0], nil
	case len(ids) == 0 && strings.Trim(s.text, "0123456789") == "":
		return 0, fmt.Errorf("by %v there has been no agent %s", s.world.Now(), s.text)
	case len(ids) == 0:
		return 0, fmt.Errorf("by %v there has been no agent %q%s", s.world.Now(), s.text, problem.Hint(s.text, names))
	}
	some := strings.ReplaceAll(strings.Trim(fmt.Sprint(ids[:min(len(ids), maxNamesakes)]), "[]"), " ", ", ")
	return 0, fmt.Errorf("%q fits %s; give an id, such as one of %s, or use --doing", s.text, count(len(ids), "agent"), some)
}
