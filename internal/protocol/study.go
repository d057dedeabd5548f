package protocol

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/internal/inquiry"
	"github.com/folkwork/folkwork/internal/problem"
)

// maxStudyRuns bounds one estimate or tuning.
const maxStudyRuns = 10_000_000

// A study is an estimate or a tuning, which goes on beside the session's own run.
type study struct {
	stop           context.CancelFunc
	done, expected atomic.Int64
	outcome        atomic.Pointer[studyOutcome]
}

type studyOutcome struct {
	Result any    `json:"result,omitempty"`
	Error  *Error `json:"failure,omitempty"`
}

func studyOps() map[string]op {
	return map[string]op{
		"estimate": reads(estimate),
		"tune":     reads(tune),
		"study":    always(followStudy),
		"field":    reads(advanceField),
	}
}

func (s *study) cancel() {
	if s != nil {
		s.stop()
	}
}

// begin starts a study of some measures, in place of any other.
func (s *Session) begin(measures []int, ask func(context.Context, experiment.Study) (any, error)) (any, error) {
	if s.options.Workers < 1 {
		return nil, Errorf(Refused, "this host makes no studies")
	}
	s.study.cancel()
	ctx, stop := context.WithCancel(context.Background())
	st, model, yield := &study{stop: stop}, &inquiry.Model{Scenario: s.run.Scenario(), Read: measures}, s.options.Yield
	runner := func(params experiment.Params) (experiment.Runner, error) {
		run, err := model.Runner(params)
		return func(ctx context.Context, seed uint64, values []float64) error {
			if yield != nil {
				yield()
			}
			return run(ctx, seed, values)
		}, err
	}
	plan := experiment.Study{
		Executor: experiment.Local(runner, s.options.Workers), Measures: model.Scenario.Measures(), Seed: s.run.Seed(),
		Progress: func(done, expected int) { st.done.Store(int64(done)); st.expected.Store(int64(expected)) },
	}
	go func() {
		defer stop()
		if result, err := ask(ctx, plan); err != nil {
			st.outcome.Store(&studyOutcome{Error: coded(RunFailed, err)})
		} else {
			st.outcome.Store(&studyOutcome{Result: result})
		}
	}()
	s.study = st
	return nil, nil
}

func followStudy(c *Client, args struct {
	Cancel bool `json:"cancel"`
}) (any, error) {
	type progress struct {
		Running  bool  `json:"running"`
		Done     int64 `json:"done"`
		Expected int64 `json:"expected"`
		*studyOutcome
	}
	if args.Cancel {
		c.study.cancel()
		c.study = nil
	}
	if c.study == nil {
		return progress{}, nil
	}
	outcome := c.study.outcome.Load()
	return progress{outcome == nil, c.study.done.Load(), c.study.expected.Load(), outcome}, nil
}

type summary struct {
	Name    string `json:"name"`
	Count   int    `json:"count"`
	Missing int    `json:"missing"`
	Mean    figure `json:"mean"`
	SD      figure `json:"sd"`
	Low     figure `json:"low"`
	High    figure `json:"high"`
	// Bins each have a low end, a high end and a count.
	Bins [][3]figure `json:"bins,omitempty"`
}

func summarise(s experiment.Summary) summary {
	return summary{s.Name, s.Count, s.Missing, figure(s.Mean), figure(s.SD), figure(s.Low), figure(s.High), nil}
}

func estimate(c *Client, args struct {
	Runs int `json:"runs"`
}) (any, error) {
	measures := make([]int, len(c.built.Measures))
	for i := range measures {
		measures[i] = i
	}
	if args.Runs < 1 || args.Runs > maxStudyRuns {
		return nil, Errorf(BadRequest, "an estimate has from 1 to %d runs", maxStudyRuns)
	} else if len(measures) == 0 {
		return nil, Errorf(Invalid, "the scenario has no measures to estimate")
	}
	return c.begin(measures, func(ctx context.Context, plan experiment.Study) (any, error) {
		e, err := plan.Estimate(ctx, experiment.Until{Runs: args.Runs})
		if err != nil {
			return nil, err
		}
		return object{"runs": e.Runs, "measures": each(e.Measures, func(s experiment.Summary) summary {
			told := summarise(s)
			told.Bins = each(s.Histogram(24), func(b experiment.Bin) [3]figure { return [3]figure{figure(b.Low), figure(b.High), figure(b.Count)} })
			return told
		})}, nil
	})
}

type tuning struct {
	Param string  `json:"param"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Step  float64 `json:"step"`
	Goal  string  `json:"goal"`
}

func (t tuning) axis(params []folkwork.Param) (experiment.Axis, error) {
	axis, names := experiment.Axis{Name: t.Param, Lo: t.Low, Hi: t.High, Step: t.Step}, each(params, func(p folkwork.Param) string { return p.Name })
	i := slices.Index(names, t.Param)
	if i < 0 {
		return axis, Errorf(Invalid, "there is no param %.40q%s", t.Param, problem.Hint(t.Param, names))
	} else if _, numeric := params[i].Value.(float64); !numeric {
		return axis, Errorf(Invalid, "%s is a %s, not a number", t.Param, params[i].Type)
	} else if t.Low > t.High || t.Step < 0 {
		return axis, Errorf(Invalid, "a range goes from low to high, by a step of 0 or more")
	}
	for _, end := range []float64{t.Low, t.High} {
		if _, err := params[i].Accept(end); err != nil {
			return axis, Errorf(Invalid, "%s: %v", t.Param, err)
		}
	}
	if params[i].Type == "integer" && t.Step == 0 {
		axis.Step = 1
	}
	return axis, nil
}

func tune(c *Client, args tuning) (any, error) {
	axis, err := args.axis(c.run.Scenario().Params())
	if err != nil {
		return nil, err
	}
	goal, err := experiment.ParseGoal(args.Goal)
	if err != nil {
		return nil, err
	}
	names := c.run.Scenario().Measures()
	measure := slices.Index(names, goal.Measure)
	if measure < 0 {
		return nil, Errorf(Invalid, "there is no measure %.40q%s", goal.Measure, problem.Hint(goal.Measure, names))
	}
	return c.begin([]int{measure}, func(ctx context.Context, plan experiment.Study) (any, error) {
		t, err := plan.Tune(ctx, experiment.Tuning{Vary: axis, Goal: goal, MaxRuns: maxStudyRuns})
		if err != nil {
			return nil, err
		}
		trials := each(t.Trials, func(t experiment.Trial) object {
			return object{"value": figure(t.Value), "verdict": t.Verdict.String(), "summary": summarise(t.Summary)}
		})
		return object{
			"param": axis.Name, "target": figure(goal.Target), "found": t.Found, "decided": t.Decided, "value": figure(t.Value),
			"summary": summarise(t.Summary), "runs": t.Runs, "monotonic": !t.NonMonotonic, "trials": trials,
		}, nil
	})
}
