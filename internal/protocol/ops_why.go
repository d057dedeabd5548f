package protocol

import (
	"github.com/folkwork/folkwork/internal/why"
	"github.com/folkwork/folkwork/sim"
)

// aboutPast is a request that needs a replay. Given Within, a length of real time, it works
// for about that long, and if that is not enough it answers only with its progress.
type aboutPast struct {
	Agent  int64   `json:"agent"`
	Within float64 `json:"within"`
}

func explain(c *Client, args aboutPast) (any, error) {
	var e why.Explanation
	waiting, err := c.replay(args, func(t *why.Tracer) bool {
		e = t.Explain(args.Agent)
		e.When = t.When(c.run.Now())
		return !e.Partial
	})
	if waiting != nil && e.Partial {
		waiting["so_far"] = e
	}
	if waiting != nil || err != nil {
		return waiting, err
	}
	return e, nil
}

func listStages(c *Client, args aboutPast) (any, error) {
	var spans []sim.Span
	waiting, err := c.replay(args, func(t *why.Tracer) bool {
		spans = t.Timeline(args.Agent)
		return len(spans) > 0 || c.world.Find(args.Agent).Alive() && c.world.Find(args.Agent).Action() == nil
	})
	if waiting != nil || err != nil {
		return waiting, err
	}
	stages := []object{}
	for _, s := range spans {
		stages = append(stages, object{
			"action": s.Action, "stage": s.Stage, "start": moment(s.Start), "end": moment(s.End), "interrupted": s.Interrupted,
		})
	}
	return object{"agent": args.Agent, "time": moment(c.run.Now()), "stages": stages}, nil
}
