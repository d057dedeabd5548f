package cluster

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/folkwork/folkwork/experiment"
)

// An executor is one party's [experiment.Executor] for a study.
type executor struct {
	*server
	study   string
	subject subject
	pace    pace
	// blind gives zeros for the values of rows, which spares a party that has no use for them.
	blind bool

	// stay ends when the party leaves. Life ends then too, or else with an [ended].
	stay, life context.Context
	end        context.CancelCauseFunc
	// over is closed once the study's workflow is known to have finished, or life ends.
	over chan struct{}

	calls    chan struct{} // a token for each request under way
	dropping sync.WaitGroup
	waiting  atomic.Bool // for a batch
}

// An ended study has been cancelled, or lost by the server.
type ended struct{ error }

// newExecutor returns an executor that works until ctx ends. The caller closes it.
func (s *server) newExecutor(ctx context.Context, study string, p plan) *executor {
	e := &executor{
		server: s, study: study, subject: p.Subject, pace: pace{cores: p.Cores},
		stay: ctx, over: make(chan struct{}), calls: make(chan struct{}, maxCalls),
	}
	e.life, e.end = context.WithCancelCause(ctx)
	go e.watchStudy()
	return e
}

// watchStudy lets a study that failed go on, since the question will meet the same failure.
func (e *executor) watchStudy() {
	defer close(e.over)
	switch err := persist(e.life, func() error { return e.GetWorkflow(e.life, e.study, "").Get(e.life, nil) }); {
	case isStopped(err):
		e.end(ended{fmt.Errorf("%s was cancelled", e.study)})
	case isMissing(err):
		e.end(ended{fmt.Errorf("the Temporal server at %s has forgotten %s; run the command again", e.address, e.study)})
	}
}

func (e *executor) close() {
	e.dropping.Wait()
	e.end(nil)
}

func (e *executor) Size(o experiment.Outlook) int { return e.pace.size(o) }

func (e *executor) Start(question context.Context, batch experiment.Batch) func() (experiment.Result, error) {
	packed, err := pack(batch)
	if err != nil {
		return func() (experiment.Result, error) { return experiment.Result{}, err }
	}
	ctx, cancel := context.WithCancel(e.life)
	release := context.AfterFunc(question, cancel)
	f := &flight{
		id: e.study + "/" + hashOf(packed), packed: packed,
		order: order{Subject: e.subject, Budget: e.pace.budget(batch.Len()), Silence: e.pace.silence()},
	}
	sent := make(chan error, 1)
	go func() { sent <- e.send(ctx, f) }()

	return func() (experiment.Result, error) {
		defer cancel()
		defer release()
		e.waiting.Store(true)
		defer e.waiting.Store(false)
		var made experiment.Result
		err := <-sent
		if err == nil {
			made, err = e.collect(ctx, f, batch.Width())
		}
		if ctx.Err() != nil || question.Err() != nil {
			e.drop(f)
			return experiment.Result{}, cmp.Or(context.Cause(e.life), question.Err())
		}
		return made, err
	}
}

// A flight is a batch under way.
type flight struct {
	id     string
	packed []byte
	order  order
	run    client.WorkflowRun
}

// send starts a batch, unless it is running or has its result.
func (e *executor) send(ctx context.Context, f *flight) error {
	e.calls <- struct{}{}
	defer func() { <-e.calls }()
	options := client.StartWorkflowOptions{
		ID: f.id, TaskQueue: e.studyQueue(),
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowIDReusePolicy:    enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY,
	}
	return e.explain(ctx, persist(ctx, func() (err error) {
		if f.order.Batch, err = e.wrap(ctx, f.packed); err == nil {
			f.run, err = e.ExecuteWorkflow(ctx, options, batchType, f.order)
		}
		return err
	}))
}

// await returns a parcel of a batch's result. If the other party has dropped the batch, or
// the server has forgotten it, it is sent again.
func (e *executor) await(ctx context.Context, f *flight) (done parcel, err error) {
	for err == nil {
		switch err = persist(ctx, func() error { return f.run.Get(ctx, &done) }); {
		case isStopped(err) || isMissing(err):
			err = e.send(ctx, f)
		case is[*temporal.WorkflowExecutionError](err):
			return done, fmt.Errorf("no worker could finish the batch %s: %s", f.id, reason(err))
		default:
			return done, e.explain(ctx, err)
		}
	}
	return done, err
}

// collect waits for a batch's result, and learns from what it cost.
func (e *executor) collect(ctx context.Context, f *flight, width int) (made experiment.Result, _ error) {
	done, err := e.await(ctx, f)
	if err != nil {
		return made, err
	}
	var r result
	var packed []byte
	err = persist(ctx, func() (err error) {
		if err = e.unwrap(ctx, done, &r); err == nil && !e.blind {
			packed, err = e.fetch(ctx, r.Values)
		}
		return err
	})
	if err != nil {
		return made, err
	}
	e.pace.learn(r.By, r.Steps, r.Took)
	switch made.Count = r.Steps; {
	case r.Condensed != nil:
		made.Condensed = r.Condensed
	case e.blind:
		made.Values = make([]float64, r.Steps*width)
	default:
		made.Values, err = unpackValues(packed, r.Steps, width)
	}
	return made, cmp.Or(err, r.err())
}

// drop stops a batch that has proved needless. One that a party merely leaves behind
// is still of use to the study.
func (e *executor) drop(f *flight) {
	if e.stay.Err() != nil && !is[ended](context.Cause(e.life)) {
		return
	}
	e.dropping.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), minSilence)
		defer cancel()
		e.calls <- struct{}{}
		defer func() { <-e.calls }()
		_ = e.TerminateWorkflow(ctx, f.id, "", "not needed") // at worst it runs to its end
	})
}
