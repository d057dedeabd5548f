package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"google.golang.org/grpc/codes"
)

// The types of workflow.
const (
	studyType = "folkwork.Study"
	batchType = "folkwork.Batch"
	pieceType = "folkwork.Piece"
	helloType = "folkwork.Hello"
)

// A server is a connection to Temporal.
type server struct {
	client.Client
	address string
	// queue is the task queue that the user named. Workers of every engine version are
	// found there, but take work from queues that only their own version uses.
	queue, engine string
}

// studyQueue has the workflows, and the activities that drive studies.
func (s *server) studyQueue() string { return s.queue + "/" + s.engine }

// batchQueue has the activities that take up a core.
func (s *server) batchQueue() string { return s.studyQueue() + "/batches" }

// connect dials the server. Temporal's own complaints go to the handler.
func (a *app) connect(complaints slog.Handler) (*server, error) {
	if a.flags.queue == "" {
		return nil, errors.New("--task-queue needs a name")
	}
	engine, err := engineVersion()
	if err != nil {
		return nil, fmt.Errorf("cannot tell the engine's version: %w", err)
	}
	options, err := a.flags.options()
	if err != nil {
		return nil, fmt.Errorf("cannot use the settings for Temporal: %w", err)
	}
	options.Logger = log.NewStructuredLogger(slog.New(complaints))
	options.ConnectionOptions.GrpcCompression = &client.GrpcCompressionNone{} // all that is large is compressed already
	options.PayloadLimits.PayloadSizeWarning = 2 * pieceSize
	s := &server{address: options.HostPort, queue: a.flags.queue, engine: engine}
	ctx, cancel := context.WithTimeout(a.Context, dialPatience)
	defer cancel()
	s.Client, err = client.DialContext(ctx, options)
	return s, s.explain(a.Context, err)
}

// explain names the server in the error of a request.
func (s *server) explain(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case passing(err):
		return fmt.Errorf("cannot reach the Temporal server at %s: %v", s.address, err)
	}
	return fmt.Errorf("the Temporal server at %s says: %w", s.address, err)
}

// passing reports whether a request may succeed if it is made again.
func passing(err error) bool {
	switch serviceerror.ToStatus(err).Code() {
	case codes.Unavailable, codes.DeadlineExceeded, codes.Canceled, codes.ResourceExhausted, codes.Aborted, codes.Internal:
		return true
	}
	return false
}

// persist repeats requests for as long as the server is away or overloaded.
func persist(ctx context.Context, requests func() error) error {
	for {
		if err := requests(); ctx.Err() == nil && !passing(err) {
			return err
		}
		if !pause(ctx, time.Second) {
			return context.Cause(ctx)
		}
	}
}

// pause reports whether ctx has outlasted the time.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

func isMissing(err error) bool { return is[*serviceerror.NotFound](err) }

// isStopped reports whether a workflow was ended from outside.
func isStopped(err error) bool {
	return is[*temporal.TerminatedError](err) || is[*temporal.CanceledError](err)
}

// final marks an activity's error as one that another attempt would only repeat.
func final(err error) error {
	return temporal.NewNonRetryableApplicationError(err.Error(), "", nil)
}

// reason returns what is at the bottom of a workflow's failure.
func reason(err error) string {
	if cause, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		return cause.Message()
	}
	return err.Error()
}
