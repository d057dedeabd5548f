package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/folkwork/folkwork/internal/cli"
	"github.com/folkwork/folkwork/internal/inquiry"
	"github.com/folkwork/folkwork/internal/store"
)

// A request is a study as a client would have it.
type request struct {
	id                 string
	scenario, question []byte // packed
	plan               plan
}

func (a *app) Join(q *inquiry.Question, cores int, command string) (cli.Remote, error) {
	s, err := a.connect(slog.DiscardHandler)
	if err != nil {
		return nil, err
	}
	r, err := s.newRequest(q)
	if err == nil {
		r.plan.Cores, r.plan.Command = cores, command
		err = a.begin(s, r)
	}
	if err == nil && a.detach {
		err = cmp.Or(a.Print(map[string]string{"study": r.id}, func(w io.Writer) { goesOn(w, r.id) }), cli.ErrDetached)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	q.Skip = r.plan.Skip
	attached := &attachment{s.newExecutor(a.Context, r.id, r.plan), a.Stderr}
	go attached.watchCluster()
	return attached, nil
}

// newRequest names the study by all that decides its answer, and by where it runs.
func (s *server) newRequest(q *inquiry.Question) (*request, error) {
	bundle, err := q.Bundle()
	if err != nil {
		return nil, err
	}
	r := &request{plan: plan{Subject: subject{Until: q.Model.Until, Read: q.Model.Read}, Skip: q.Skip}}
	if r.scenario, err = pack(bundle); err != nil {
		return nil, err
	} else if r.question, err = pack(q); err != nil {
		return nil, err
	}
	r.id = "study-" + hashOf(fmt.Appendln(nil, s.studyQueue(), hashOf(r.scenario), hashOf(r.question)))[:16]
	return r, nil
}

// begin sees to it that the study is running or done. If the server knows the study, the
// request takes on its plan, so as to find the batches that have been made.
func (a *app) begin(s *server, r *request) error {
	ctx := a.Context
	conflict, running := enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING, false
	known, err := s.describe(ctx, r.id)
	switch {
	case isMissing(err):
	case err != nil:
		return s.explain(ctx, err)
	case known.plan.Skip > r.plan.Skip: // it has passed over rows that this client lacks
		conflict = enums.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING
	case known.State == stateDone:
		if r.plan = known.plan; time.Since(known.Started) > renewal { // its first batches may need making again
			_, err = s.store(ctx, r.scenario)
		}
		return s.explain(ctx, err)
	default:
		r.plan, running = known.plan, known.State == stateRunning
	}

	m, err := s.muster(ctx)
	switch {
	case err != nil:
		return err
	case m.cores == 0 && !running:
		return errors.New(m.complaint)
	case m.complaint != "":
		warn(a.Stderr, m.complaint)
	}
	r.plan.Cores = cmp.Or(r.plan.Cores, m.cores)
	if r.plan.Subject.Scenario, err = s.store(ctx, r.scenario); err == nil {
		r.plan.Question, err = s.wrap(ctx, r.question)
	}
	if err == nil {
		options := client.StartWorkflowOptions{ID: r.id, TaskQueue: s.studyQueue(), WorkflowIDConflictPolicy: conflict}
		_, err = s.ExecuteWorkflow(ctx, options, studyType, r.plan)
	}
	return s.explain(ctx, err)
}

// An attachment is a client's hold on a study. It is a [cli.Remote].
type attachment struct {
	*executor
	stderr io.Writer
}

// watchCluster says so when the study is waiting for the server, or for any worker at all.
func (at *attachment) watchCluster() {
	var beat time.Time
	var warned bool
	for pause(at.life, minSilence/2) {
		ctx, cancel := context.WithTimeout(at.life, dialPatience)
		st, err := at.describe(ctx, at.study)
		cancel()
		switch {
		case err != nil:
			err = at.explain(at.life, err)
		case st.beat.After(beat):
			beat = st.beat
		case at.waiting.Load():
			var m muster
			if m, err = at.muster(at.life); err == nil && m.cores == 0 {
				err = errors.New(m.complaint)
			}
		}
		if err != nil && !warned && at.life.Err() == nil {
			warn(at.stderr, err.Error()+"; waiting")
		}
		warned = err != nil
	}
}

func (at *attachment) Leave(err error) {
	if errors.Is(err, context.Canceled) || is[*fs.PathError](err) { // the trouble is this client's alone
		goesOn(at.stderr, at.study)
	}
	select { // The study's driver is seldom far behind, and then status agrees with the client.
	case <-at.over:
	case <-time.After(2 * time.Second):
	}
	at.close()
	at.Close()
}

func goesOn(w io.Writer, study string) {
	fmt.Fprintf(w, "The workers go on with %s. The same command, without --detach, attaches to it.\n", study)
	fmt.Fprintf(w, "To end it: folk-cluster cancel %s\n", study)
}

func warn(w io.Writer, text string) { fmt.Fprintln(w, "warning:", store.Plain(text)) }
