package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// A member, its identity and the hello are what engines of all versions know of each
// other, so their form may not change.

// A member is a worker process, as others see it.
type member struct {
	Name   string `json:"name"`
	Cores  int    `json:"cores"`
	Engine string `json:"engine"`
}

const identityFormat = "%s cores=%d engine=%s"

// identity is what the server knows a worker by.
func (m member) identity() string { return fmt.Sprintf(identityFormat, m.Name, m.Cores, m.Engine) }

// roll returns workers that the server has heard from in the last few minutes. Some may
// have died since, and of a queue that has several partitions it may miss some.
func (s *server) roll(ctx context.Context) ([]member, error) {
	queue, err := s.DescribeTaskQueue(ctx, s.queue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	members := []member{}
	for _, poller := range queue.GetPollers() {
		var m member
		if _, err := fmt.Sscanf(poller.Identity, identityFormat, &m.Name, &m.Cores, &m.Engine); err == nil {
			members = append(members, m)
		}
	}
	slices.SortFunc(members, func(a, b member) int { return cmp.Compare(a.Name, b.Name) })
	return members, s.explain(ctx, err)
}

// helloWorkflow answers a client of some engine version.
func (w *station) helloWorkflow(_ workflow.Context, engine string) (member, error) {
	if engine != w.member.Engine {
		w.log.Warn("refusing a study from another engine version", "theirs", engine, "ours", w.member.Engine)
	}
	return w.member, nil
}

// hello returns a live worker of a queue, or nil if none answers in time.
func (s *server) hello(ctx context.Context, queue string, patience time.Duration) (*member, error) {
	options := client.StartWorkflowOptions{ID: "hello-" + rand.Text(), TaskQueue: queue, WorkflowExecutionTimeout: patience}
	run, err := s.ExecuteWorkflow(ctx, options, helloType, s.engine)
	if err != nil {
		return nil, s.explain(ctx, err)
	}
	limited, cancel := context.WithTimeout(ctx, patience+dialPatience)
	defer cancel()
	var m *member
	if err = run.Get(limited, &m); is[*temporal.TimeoutError](err) {
		return nil, nil
	}
	return m, s.explain(ctx, err)
}

// A muster is what came of calling a queue's workers.
type muster struct {
	// cores is about how many can take this engine's work.
	cores int
	// complaint says why there are none, or else tells of a worker of another engine, if any.
	complaint string
}

func (s *server) muster(ctx context.Context) (m muster, err error) {
	members, err := s.roll(ctx)
	if err != nil {
		return m, err
	}
	listed, patience := 0, 3*time.Second
	for _, w := range members {
		if w.Engine == s.engine {
			listed, patience = listed+w.Cores, 8*time.Second // it may be only busy
		}
	}
	w, err := s.hello(ctx, s.queue, patience)
	if w == nil {
		const format = "the task queue %q at %s has no workers; start one with 'folk-cluster worker'"
		m.complaint = fmt.Sprintf(format, s.queue, s.address)
	} else if w.Engine != s.engine {
		const format = "the worker %s on the task queue %q refuses the study: its engine version is %s, and the study's is %s"
		m.complaint = fmt.Sprintf(format, w.Name, s.queue, w.Engine, s.engine)
		w, err = s.hello(ctx, s.studyQueue(), patience)
	}
	if w != nil {
		m.cores = max(listed, w.Cores)
	}
	return m, err
}
