// Package inquiry puts scenarios to package experiment: a scenario as a model, and a
// question about it as plain data that another machine can ask as well.
package inquiry

import (
	"context"
	"sync"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/experiment"
	"github.com/folkwork/folkwork/sim"
)

// A Model is a scenario as a study runs it.
type Model struct {
	Scenario *folkwork.Scenario `cbor:"-"`
	// Until, unless nil, ends runs in place of the scenario's own time.
	Until *sim.Time
	// Read lists the measures that runs work out. The rest are missing.
	Read []int

	mu       sync.Mutex
	variants map[string]func() (*folkwork.Scenario, error)
}

// Variant compiles the scenario for some params, once for all workers.
func (m *Model) Variant(params experiment.Params) (*folkwork.Scenario, error) {
	if len(params) == 0 {
		return m.Scenario, nil
	}
	key := params.String()
	m.mu.Lock()
	build := m.variants[key]
	if build == nil {
		if m.variants == nil || len(m.variants) >= 16 {
			m.variants = map[string]func() (*folkwork.Scenario, error){}
		}
		build = sync.OnceValues(func() (*folkwork.Scenario, error) { return m.Scenario.With(folkwork.Settings{Params: params}) })
		m.variants[key] = build
	}
	m.mu.Unlock()
	return build()
}

// Runner is an [experiment.Model].
func (m *Model) Runner(params experiment.Params) (experiment.Runner, error) {
	sc, err := m.Variant(params)
	if err != nil {
		return nil, err
	}
	run, until := sc.Start(0), sc.Until()
	if m.Until != nil {
		until = *m.Until
	}
	return func(_ context.Context, seed uint64, measures []float64) error {
		run.Reset(seed)
		err := run.RunUntil(until)
		for i := 0; err == nil && i < len(m.Read); i++ {
			var x float64
			var present bool
			if x, present, err = run.MeasureNumber(m.Read[i]); present {
				measures[m.Read[i]] = x
			}
		}
		return err
	}, nil
}
