package cluster

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math"
	"strings"

	"github.com/spf13/cobra"
)

func (a *app) cancelCommand() *cobra.Command {
	return &cobra.Command{
		Use: "cancel STUDY", Short: "End a study", Args: cobra.ExactArgs(1),
		Long: "End a study. Its finished batches are kept, so its command goes on from where it was.",
		RunE: func(_ *cobra.Command, args []string) error {
			s, err := a.connect(slog.DiscardHandler)
			if err != nil {
				return err
			}
			defer s.Close()
			st, err := s.find(a.Context, args[0])
			if err == nil && st.State == stateRunning {
				st.State, err = stateCancelled, s.cancel(a.Context, st.ID)
			}
			if err != nil {
				return err
			}
			return a.Print(st, func(w io.Writer) { fmt.Fprintf(w, "%s: %s.\n", st.ID, st.State) })
		},
	}
}

// cancel terminates a study, which unlike Temporal's cancelling needs no worker. Those
// who were asking its question drop their batches, but there may be nobody.
func (s *server) cancel(ctx context.Context, id string) error {
	terminate := func(id string) error {
		if err := s.TerminateWorkflow(ctx, id, "", "cancelled"); !isMissing(err) { // else it has just ended
			return s.explain(ctx, err)
		}
		return nil
	}
	if err := terminate(id); err != nil {
		return err
	}
	running, err := s.list(ctx, "WorkflowType = '"+batchType+"' AND ExecutionStatus = 'Running'", math.MaxInt)
	for _, batch := range running {
		if err == nil && strings.HasPrefix(batch, id+"/") {
			err = terminate(batch)
		}
	}
	return err
}
