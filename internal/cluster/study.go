package cluster

import (
	"context"
	"sync/atomic"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/folkwork/folkwork/internal/inquiry"
)

// A plan is all that decides which batches a study asks for.
type plan struct {
	Subject  subject
	Question parcel
	// Skip is the number of a sweep's rows that the first client had already.
	Skip int
	// Cores is the first guess at the size of the cluster.
	Cores int
	// Command is the command line that began the study, for people to know it by.
	Command string
}

// A progress counts runs. Expected is zero when it is not known.
type progress struct{ Runs, Expected int }

func (w *station) studyWorkflow(ctx workflow.Context, p plan) (total progress, err error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: forever, HeartbeatTimeout: minSilence,
		RetryPolicy: &temporal.RetryPolicy{MaximumInterval: minSilence},
	})
	err = workflow.ExecuteActivity(ctx, w.driveStudy, p).Get(ctx, &total)
	return total, err
}

// driveStudy asks the question, so that all its batches are made. Its heartbeats tell how
// far it has come. Another attempt needs none of that: it reads the finished batches.
func (w *station) driveStudy(ctx context.Context, p plan) (progress, error) {
	var latest atomic.Pointer[progress]
	latest.Store(new(progress))
	defer keepAlive(ctx, func() any { return latest.Load() })()
	id := activity.GetInfo(ctx).WorkflowExecution.ID
	w.log.Info("driving a study", "id", id, "command", p.Command)

	e := w.newExecutor(ctx, id, p)
	defer e.close()
	go w.preserve(e.life, p)
	question, err := w.questionOf(ctx, p)
	if err == nil {
		e.blind = !question.Adaptive()
		err = question.Pursue(ctx, e, func(done, expected int) { latest.Store(&progress{done, expected}) })
	}
	if err != nil && ctx.Err() == nil && !passing(err) {
		err = final(err)
	}
	return *latest.Load(), err
}

func (w *station) questionOf(ctx context.Context, p plan) (*inquiry.Question, error) {
	var q inquiry.Question
	err := w.unwrap(ctx, p.Question, &q)
	if err == nil {
		q.Skip = p.Skip
		q.Model, err = w.modelOf(ctx, p.Subject)
	}
	return &q, err
}

// preserve keeps the server from forgetting what a long study is made of.
func (w *station) preserve(ctx context.Context, p plan) {
	for pause(ctx, renewal) {
		for _, kept := range []parcel{p.Subject.Scenario, p.Question} {
			if err := persist(ctx, func() error { return w.renew(ctx, kept) }); err != nil && ctx.Err() == nil {
				w.log.Warn("cannot store a study's files again", "error", err)
			}
		}
	}
}
