package cluster

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/sim"
)

// A subject is an [inquiry.Model] whose scenario is on the server.
type subject struct {
	Scenario parcel
	Until    *sim.Time
	Read     []int
}

// An order asks for a batch.
type order struct {
	Subject subject
	Batch   parcel
	// Budget is the time after which the worker gives what it has. Silence is the time
	// without a heartbeat after which the batch goes to another worker.
	Budget, Silence time.Duration
}

// A result is what came of an order. A run that failed is a result like any other, so
// Temporal does not retry it, and it counts only if the question gets as far as that run.
type result struct {
	// Values has the measures of so many replications, unless they are Condensed.
	Values    parcel
	Condensed []byte
	Steps     int
	Failed    *failedRun
	By        member
	Took      time.Duration
}

// A failedRun is an [experiment.Failure] as plain data.
type failedRun struct {
	Replication int
	Seed        uint64
	Params      experiment.Params
	Message     string
}

func (r *result) err() error {
	if f := r.Failed; f != nil {
		return &experiment.Failure{Replication: f.Replication, Seed: f.Seed, Params: f.Params, Err: errors.New(f.Message)}
	}
	return nil
}

// batchWorkflow returns a parcel of the order's result.
func (w *station) batchWorkflow(ctx workflow.Context, o order) (done parcel, err error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		TaskQueue: w.batchQueue(), StartToCloseTimeout: forever, HeartbeatTimeout: o.Silence,
		RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: maxAttempts, MaximumInterval: minSilence},
	})
	err = workflow.ExecuteActivity(ctx, w.runBatch, o).Get(ctx, &done)
	return done, err
}

func (w *station) runBatch(ctx context.Context, o order) (parcel, error) {
	defer keepAlive(ctx, func() any { return nil })()
	local, err := w.executorOf(ctx, o.Subject)
	if err != nil {
		return parcel{}, err
	}
	var batch experiment.Batch
	if err := w.unwrap(ctx, o.Batch, &batch); err != nil {
		return parcel{}, err
	}
	id := activity.GetInfo(ctx).WorkflowExecution.ID
	w.log.Debug("running a batch", "id", id, "replications", batch.Len())

	began := time.Now()
	made, err := runWithin(ctx, o.Budget, local, batch)
	r := result{By: w.member, Steps: made.Count, Condensed: made.Condensed, Took: time.Since(began)}
	if f, ok := errors.AsType[*experiment.Failure](err); ok {
		w.log.Info("a run failed", "seed", f.Seed, "params", f.Params, "error", f.Err)
		r.Failed = &failedRun{f.Replication, f.Seed, f.Params, f.Err.Error()}
	} else if err != nil {
		return parcel{}, err
	}
	values := packValues(made.Values, batch.Width())
	if r.Values, err = w.wrap(ctx, values); err != nil {
		return parcel{}, err
	}
	packed, err := pack(r)
	if err != nil {
		return parcel{}, err
	}
	w.log.Debug("finished a batch", "id", id, "took", r.Took, "bytes", len(packed)+len(values)-len(r.Values.Inline))
	return w.wrap(ctx, packed)
}

// runWithin makes as many of a batch's replications as there is time for, and at least one.
func runWithin(ctx context.Context, d time.Duration, local experiment.Executor, batch experiment.Batch) (experiment.Result, error) {
	if batch.Len() == 1 {
		return local.Start(ctx, batch)()
	}
	limited, cancel := context.WithTimeout(ctx, d)
	defer cancel()
	made, err := local.Start(limited, batch)()
	if err != context.DeadlineExceeded || ctx.Err() != nil {
		return made, err
	} else if made.Count > 0 {
		return made, nil
	}
	first := batch.Spans[0]
	batch.Spans = []experiment.Span{{Settings: first.Settings, First: first.First, Count: 1}}
	return local.Start(ctx, batch)()
}

// keepAlive sends an activity's heartbeats until it is stopped, however long a run takes.
func keepAlive(ctx context.Context, details func() any) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for pause(ctx, activity.GetInfo(ctx).HeartbeatTimeout/3) {
			activity.RecordHeartbeat(ctx, details())
		}
	}()
	return stop
}
