package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/internal/inquiry"
)

// A station is a worker process. Its methods include the workflows and activities.
type station struct {
	*server
	member    member
	log       *slog.Logger
	scenarios cache[*folkwork.Scenario]
	executors cache[experiment.Executor]
}

func (a *app) workerCommand() *cobra.Command {
	var cores int
	var verbose bool
	checkCores := func(*cobra.Command, []string) error {
		if cores < 0 || cores > 1024 {
			return errors.New("--workers must be from 1 to 1024")
		}
		return nil
	}
	cmd := &cobra.Command{
		Use: "worker", Short: "Make the runs of studies, until stopped", Args: cobra.MatchAll(cobra.NoArgs, checkCores),
		Example: "  folk-cluster worker --address temporal.example.org:7233",
		RunE: func(*cobra.Command, []string) error {
			logAt := func(level slog.Level) slog.Handler {
				return slog.NewTextHandler(a.Stderr, &slog.HandlerOptions{Level: level})
			}
			s, err := a.connect(logAt(slog.LevelWarn))
			if err != nil {
				return err
			}
			defer s.Close()
			w := &station{server: s, log: slog.New(logAt(slog.LevelInfo))}
			w.member = member{processName(), cmp.Or(cores, runtime.GOMAXPROCS(0)), s.engine}
			if verbose {
				w.log = slog.New(logAt(slog.LevelDebug))
			}
			return w.serve(a.Context)
		},
	}
	cmd.Flags().IntVar(&cores, "workers", 0, "run on `N` cores (default all)")
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "log every batch")
	return cmd
}

func processName() string {
	host, _ := os.Hostname() // the number will do without it
	return fmt.Sprintf("%d@%s", os.Getpid(), strings.ReplaceAll(host, " ", "-"))
}

// serve takes work until ctx ends. The batches in hand then go back to their queue.
func (w *station) serve(ctx context.Context) error {
	worker.SetStickyWorkflowCacheSize(0) // histories are tiny, and so no workflow waits for a worker that has died
	fatal := make(chan error, 3)
	options := worker.Options{
		Identity:                     w.member.identity(),
		MaxHeartbeatThrottleInterval: time.Second, // keepAlive sets the rate
		DeadlockDetectionTimeout:     time.Minute, // every core is busy by design
		OnFatalError:                 func(err error) { fatal <- err },
	}
	doorOptions, batchOptions := options, options
	doorOptions.LocalActivityWorkerOnly = true
	batchOptions.DisableWorkflowWorker, batchOptions.MaxConcurrentActivityExecutionSize = true, w.member.Cores

	batches := worker.New(w.Client, w.batchQueue(), batchOptions)
	batches.RegisterActivity(w.runBatch)
	studies := worker.New(w.Client, w.studyQueue(), options)
	studies.RegisterActivity(w.driveStudy)
	studies.RegisterWorkflowWithOptions(w.studyWorkflow, workflow.RegisterOptions{Name: studyType})
	studies.RegisterWorkflowWithOptions(w.batchWorkflow, workflow.RegisterOptions{Name: batchType})
	studies.RegisterWorkflowWithOptions(pieceWorkflow, workflow.RegisterOptions{Name: pieceType})
	studies.RegisterWorkflowWithOptions(w.helloWorkflow, workflow.RegisterOptions{Name: helloType})
	// The door is where clients of any version find this worker.
	door := worker.New(w.Client, w.queue, doorOptions)
	door.RegisterWorkflowWithOptions(w.helloWorkflow, workflow.RegisterOptions{Name: helloType})

	var stopping sync.WaitGroup
	defer stopping.Wait()
	for _, poller := range []worker.Worker{batches, studies, door} {
		if err := poller.Start(); err != nil {
			return w.explain(ctx, err)
		}
		defer stopping.Go(poller.Stop)
	}
	w.log.Info("ready", "address", w.address, "queue", w.queue, "cores", w.member.Cores, "engine", w.engine)
	select {
	case err := <-fatal:
		return w.explain(ctx, err)
	case <-ctx.Done():
		return nil
	}
}

// modelOf fetches and compiles the scenario, unless that has been done.
func (w *station) modelOf(ctx context.Context, s subject) (*inquiry.Model, error) {
	scenario, err := w.scenarios.get(s.Scenario.Hash, func() (*folkwork.Scenario, error) {
		var bundle []byte
		if err := w.unwrap(ctx, s.Scenario, &bundle); err != nil {
			return nil, err
		}
		w.log.Info("fetched a scenario", "hash", s.Scenario.Hash, "bytes", len(bundle))
		return folkwork.Unbundle(bundle)
	})
	return &inquiry.Model{Scenario: scenario, Until: s.Until, Read: s.Read}, err
}

// executorOf returns an executor that keeps its worlds from one batch to the next.
func (w *station) executorOf(ctx context.Context, s subject) (experiment.Executor, error) {
	key, err := encoding.Marshal(s)
	if err != nil {
		return nil, err
	}
	return w.executors.get(string(key), func() (experiment.Executor, error) {
		model, err := w.modelOf(ctx, s)
		return experiment.Local(model.Runner, w.member.Cores), err
	})
}
