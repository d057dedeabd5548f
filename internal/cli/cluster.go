package cli

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/internal/inquiry"
)

// A Cluster makes the runs of estimate, sweep and tune on other machines.
type Cluster interface {
	// Extend is given the root with those commands, to add its own flags and commands.
	Extend(root *cobra.Command, call Call)
	// Join starts a study, or attaches to it. It may lower the question's Skip, to
	// where the study began. Cores is how many to expect, or zero if the user did not say.
	Join(q *inquiry.Question, cores int, command string) (Remote, error)
}

// A Remote is a study on a cluster.
type Remote interface {
	experiment.Executor
	// Leave is told how the question ended.
	Leave(error)
}

// ErrDetached from [Cluster.Join] ends the command, with success and no answer.
var ErrDetached = errors.New("detached")

// A Call is what a cluster has of the command's surroundings.
type Call struct {
	// Context ends at Ctrl-C.
	Context context.Context
	Stderr  io.Writer
	// Print writes a result: as JSON under --json, and otherwise for a person.
	Print func(result any, forPerson func(io.Writer)) error
}

func (a *app) onCluster(root *cobra.Command) {
	root.AddCommand(a.estimateCommand(), a.sweepCommand(), a.tuneCommand())
	for _, cmd := range root.Commands() {
		cmd.Example = strings.ReplaceAll(cmd.Example, "folk ", "folk-cluster ")
		cmd.Flag("workers").Usage = "expect `N` cores at first (default those that the server knows of); the results are the same"
		ours := map[string]bool{"json": true, "limit": true}
		cmd.Flags().VisitAll(func(f *pflag.Flag) { ours[f.Name] = true })
		cmd.PreRun = func(cmd *cobra.Command, _ []string) { a.args = withOnly(ours, a.args, cmd.Flags()) }
	}
	a.cluster.Extend(root, Call{a.ctx, a.stderr, a.print})
}

// withOnly takes the cluster's flags out of a command line. That makes it folk's, and
// leaves no key in it for a report or the server to show.
func withOnly(ours map[string]bool, args []string, flags *pflag.FlagSet) (kept []string) {
	for len(args) > 0 && args[0] != "--" {
		var flag *pflag.Flag
		var joined bool // to its value
		if long, ok := strings.CutPrefix(args[0], "--"); ok {
			long, _, joined = strings.Cut(long, "=")
			flag = flags.Lookup(long)
		} else if short, ok := strings.CutPrefix(args[0], "-"); ok && short != "" {
			flag, joined = flags.ShorthandLookup(short[:1]), len(short) > 1
		}
		words := 1
		if flag != nil && !joined && flag.NoOptDefVal == "" {
			words = min(2, len(args))
		}
		if flag == nil || ours[flag.Name] {
			kept = append(kept, args[:words]...)
		}
		args = args[words:]
	}
	return append(kept, args...)
}

// share has the cluster, if there is one, make the runs of the question that comes next.
func (s *study) share(q *inquiry.Question) error {
	if s.cluster == nil {
		return nil
	}
	q.Model, q.Seed, q.Confidence = s.Model, s.Seed, s.Confidence
	if needs, err := q.NeedsRuns(); !needs {
		return err
	}
	remote, err := s.cluster.Join(q, s.flags.workers, commandLine(s.args))
	if err == nil {
		s.Executor, s.remote = remote, remote
	}
	return err
}
