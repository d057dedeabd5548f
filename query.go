package folkwork

import (
	"fmt"
	"math"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

// Query evaluates a Lua expression, which may read the world and call the script's
// functions. It cannot change the run, even when it fails.
func (r *Run) Query(expression string) (sim.Value, error) {
	e, err := words.ParseExpr(expression, problem.Place{File: "query", Line: 1}, nil)
	if err != nil {
		return sim.Value{}, err
	}
	return r.evaluate(e, sim.Agent{})
}

func (r *Run) evaluate(e *words.Expr, me sim.Agent) (sim.Value, error) {
	if err := r.begin(); err != nil {
		return sim.Value{}, err
	}
	return r.located(r.session.Evaluate(e, me))
}

// begin runs setup, if it has not run.
func (r *Run) begin() error {
	if r.sampled < 0 && r.err == nil {
		r.fail(r.world.Do(func() {}))
	}
	return r.err
}

func (r *Run) located(v sim.Value, err error) (sim.Value, error) { return v, r.scenario.locate(err) }

// Measure reads the measure at index i of [Scenario.Measures]. True is 1, false is
// 0, and a missing value is nothing.
func (r *Run) Measure(i int) (sim.Value, error) {
	v, err := r.evaluate(r.scenario.built.Measures[i].Expr, sim.Agent{})
	if v.Form() == sim.BoolForm {
		if v.Bool() {
			return sim.Number(1), nil
		}
		return sim.Number(0), nil
	}
	return v, err
}

// MeasureNumber is Measure for statistics: anything but a finite number or a missing value
// is an error.
func (r *Run) MeasureNumber(i int) (x float64, present bool, err error) {
	v, err := r.Measure(i)
	if x = v.Number(); err == nil && v.Form() != sim.NoForm && (v.Form() != sim.NumberForm || math.IsNaN(x) || math.IsInf(x, 0)) {
		m := r.scenario.built.Measures[i]
		err = r.scenario.locate(m.Expr.Place().Errorf("the measure %s is %v; it must be a finite number, true or false, or nil for missing", m.Name, v))
	}
	return x, v.Form() == sim.NumberForm, err
}

// A Sample is a row of one of the tables under the scenario's "record".
type Sample struct {
	Table string
	Time  sim.Time
	// Agent is whom the row is about, or the zero Agent.
	Agent   sim.Agent
	Columns []string
	// Values is valid until the next sample.
	Values []sim.Value
}

// Record has f given each sample from now on. An error from f fails the run.
func (r *Run) Record(f func(Sample) error) { r.sampler = f }

// nextSample returns the next moment at which a table is due.
func (r *Run) nextSample() sim.Time {
	next := sim.Forever
	if r.sampler == nil {
		return next
	}
	for _, table := range r.scenario.built.Records {
		if r.sampled < 0 {
			return 0
		}
		last := r.sampled - r.sampled%table.Every
		next = min(next, last+min(table.Every, sim.Forever-last))
	}
	return next
}

// sample follows a moment that has settled.
func (r *Run) sample() error {
	now, fresh := r.Now(), r.Now() > r.sampled
	if r.sampled = now; !fresh || r.sampler == nil {
		return nil
	}
	for _, table := range r.scenario.built.Records {
		if now%table.Every == 0 {
			if err := r.sampleTable(table); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Run) sampleTable(table scenario.Record) error {
	row := Sample{Table: table.Name, Time: r.Now(), Columns: columnNames(table.Columns), Values: make([]sim.Value, len(table.Columns))}
	if table.Kind == nil {
		return r.fill(row, table.Columns)
	}
	for row.Agent = range r.world.Agents(table.Kind) {
		if err := r.fill(row, table.Columns); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) fill(row Sample, columns []scenario.Column) (err error) {
	for i, c := range columns {
		if row.Values[i], err = r.evaluate(c.Expr, row.Agent); err != nil {
			return fmt.Errorf("%w\n  in the table %s at time %v", err, row.Table, row.Time)
		}
	}
	return r.sampler(row)
}
