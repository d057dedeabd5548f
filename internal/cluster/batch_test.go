package cluster

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/folkwork/folkwork/experiment"
)

// A slowExecutor has time for so many runs before any deadline. Each gives its param x.
type slowExecutor struct {
	experiment.Executor
	runs int
}

func (e slowExecutor) Start(ctx context.Context, batch experiment.Batch) func() ([]float64, error) {
	return func() (values []float64, _ error) {
		for _, span := range batch.Spans {
			for _, params := range slices.Repeat(span.Settings, span.Count) {
				if _, limited := ctx.Deadline(); limited && len(values) == e.runs {
					return values, context.DeadlineExceeded
				}
				values = append(values, params.Number("x"))
			}
		}
		return values, nil
	}
}

func TestABatchOverItsBudgetGivesWholeReplications(t *testing.T) {
	pairs := experiment.Span{Settings: []experiment.Params{{"x": 1.0}, {"x": 2.0}}, Count: 3}
	batch := experiment.Batch{Measures: []string{"x"}, Spans: []experiment.Span{pairs}}
	for runs, replications := range []int{1, 1, 1, 1, 2, 2, 3} {
		got, err := runWithin(t.Context(), time.Hour, slowExecutor{runs: runs}, batch)
		if err != nil || !slices.Equal(got, slices.Repeat([]float64{1, 2}, replications)) {
			t.Errorf("with time for %d runs it gave %v, %v", runs, got, err)
		}
	}
}
