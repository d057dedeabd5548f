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

// Engines of every version must understand what is in this file, so it may not change.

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
	limited, cancel := context.WithTimeout(ctx, 2*patience)
	defer cancel()
	options := client.StartWorkflowOptions{ID: "hello-" + rand.Text(), TaskQueue: queue, WorkflowExecutionTimeout: patience}
	var m *member
	run, err := s.ExecuteWorkflow(limited, options, helloType, s.engine)
	if err == nil {
		err = run.Get(limited, &m)
	}
	if is[*temporal.TimeoutError](err) {
		return nil, nil
	}
	return m, s.explain(ctx, err)
}

// muster returns about how many cores can take this engine's work, or says why none can.
// Refusal is set if some worker has another engine.
func (s *server) muster(ctx context.Context) (cores int, refusal, err error) {
	members, err := s.roll(ctx)
	if err != nil {
		return 0, nil, err
	}
	patience := 3 * time.Second
	for _, m := range members {
		if m.Engine == s.engine {
			cores, patience = cores+m.Cores, 8*time.Second // it may be only busy
		}
	}
	m, err := s.hello(ctx, s.queue, patience)
	if m != nil && m.Engine != s.engine {
		refusal = fmt.Errorf("the worker %s refuses the study: its engine version is %s, and this one's is %s", m.Name, m.Engine, s.engine)
		m, err = s.hello(ctx, s.studyQueue(), patience)
	}
	switch {
	case err != nil:
		return 0, nil, err
	case m != nil:
		return max(cores, m.Cores), refusal, nil
	case refusal != nil:
		return 0, nil, fmt.Errorf("%w; the task queue %q has no workers of this version", refusal, s.queue)
	}
	return 0, nil, fmt.Errorf("the task queue %q at %s has no workers; start one with 'folk-cluster worker'", s.queue, s.address)
}
