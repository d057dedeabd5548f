package cli

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/internal/inquiry"
)

// A Cluster makes the runs of estimate, sweep and tune on other machines.
type Cluster interface {
	// Extend is given the root with those commands, to add its own flags and commands.
	Extend(root *cobra.Command, call Call)
	// Join starts a study, or attaches to it. It may lower the question's Skip, to
	// where the study began. Cores is how many to keep busy, or zero for all.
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
		cmd.Flag("workers").Usage = "expect `N` cores (default all that the workers have); the results are the same"
		cmd.PreRun = func(cmd *cobra.Command, _ []string) { a.args = withoutClusterFlags(a.args, cmd) }
	}
	a.cluster.Extend(root, Call{a.ctx, a.stderr, a.print})
}

// withoutClusterFlags makes a command line into that of folk, which a report can show:
// it has no key in it.
func withoutClusterFlags(args []string, cmd *cobra.Command) (kept []string) {
	theirs := cmd.InheritedFlags()
	for i := 0; i < len(args); i++ {
		name, _, joined := strings.Cut(args[i], "=")
		flag := theirs.Lookup(strings.TrimPrefix(name, "--"))
		if len(name) > 1 && name[0] == '-' && name[1] != '-' {
			flag, joined = theirs.ShorthandLookup(name[1:2]), len(args[i]) > 2
		}
		if !strings.HasPrefix(name, "-") || flag == nil || flag.Name == "json" {
			kept = append(kept, args[i])
		} else if !joined && flag.NoOptDefVal == "" {
			i++
		}
	}
	return kept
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
