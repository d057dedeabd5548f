// Package cluster is the folk-cluster command, which makes a study's runs on Temporal.
//
// A batch of runs is a workflow with one activity, and is named by what it holds. So
// starting it twice does no harm, its result can be read for as long as the server keeps
// it, and no history grows with the size of the study.
//
// A study is a question that two parties ask at once, each through an [executor]. The
// client asks it to get the answer. A worker asks it too, as the one activity of the
// study's workflow, so that the work goes on when the client is gone. A [pace] sizes
// batches from the results of earlier ones alone. So both parties name the same batches,
// and one that starts late or starts again catches up by reading. Were they ever to
// differ, some runs would be made twice, and the answer would be the same.
package cluster

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/internal/cli"
)

// Main runs a command line, and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	return cli.MainOn(new(app), args, stdout, stderr)
}

// An app is one call of the command. It is a [cli.Cluster].
type app struct {
	cli.Call
	flags  connectionFlags
	detach bool
}

func (a *app) Extend(root *cobra.Command, call cli.Call) {
	a.Call = call
	root.Use = "folk-cluster"
	root.Long = "Folk-cluster runs Folkwork's studies on many machines, through a Temporal server.\n\n" +
		"The results are those of folk. A study goes on without its client, and the same command attaches to it again."
	root.Example = "  temporal server start-dev --db-filename temporal.db\n  folk-cluster worker\n" +
		"  folk-cluster estimate duel --runs 10000000"
	for _, study := range root.Commands() {
		study.Flags().BoolVar(&a.detach, "detach", false, "start the study and leave; the same command without this attaches")
	}
	a.flags.add(root.PersistentFlags())
	root.AddCommand(a.workerCommand(), a.statusCommand(), a.cancelCommand())
}
