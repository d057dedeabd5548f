package cluster

import (
	"context"
	"testing"
	"time"

	"github.com/folkwork/folkwork/experiment"
)

// A slowExecutor has time for so many replications before any deadline.
type slowExecutor struct {
	experiment.Executor
	replications int
}

func (e slowExecutor) Start(ctx context.Context, batch experiment.Batch) func() (experiment.Result, error) {
	return func() (experiment.Result, error) {
		if _, limited := ctx.Deadline(); limited && batch.Len() > e.replications {
			return experiment.Result{Count: e.replications}, context.DeadlineExceeded
		}
		return experiment.Result{Count: batch.Len()}, nil
	}
}

func TestABatchOverItsBudgetGivesAtLeastOneReplication(t *testing.T) {
	batch := experiment.Batch{Spans: []experiment.Span{{Count: 3}}}
	for timeFor, want := range []int{1, 1, 2, 3, 3} {
		got, err := runWithin(t.Context(), time.Hour, slowExecutor{replications: timeFor}, batch)
		if err != nil || got.Count != want {
			t.Errorf("with time for %d it gave %d, %v", timeFor, got.Count, err)
		}
	}
}
