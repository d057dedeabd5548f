package cdpp_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
)

// A twin runs a plan the plain way, as CD++ does: each cell is an object with its
// own copies of its neighbours and its own queue, and every round scans them all.
type twin struct {
	*plan
	all         []*twinCell
	now         int // ms
	evaluations int64
	said        map[string][]float64 // by time, cell and port
}

type twinCell struct {
	twin      *twin
	index     int
	seen      [][2]float64
	variables [2]float64
	latest    [2]float64
	queue     []twinOutput
	woken     bool
}

type twinOutput struct {
	time, port int
	value      float64
}

func equal(x, y float64) bool { return math.Abs(x-y) <= 1e-8 || math.IsNaN(x) && math.IsNaN(y) }

func (p *plan) cells() int {
	n := 1
	for _, size := range p.size {
		n *= size
	}
	return n
}

func (p *plan) coords(cell int) []int {
	var coords []int
	for _, size := range slices.Backward(p.size) {
		coords, cell = append([]int{cell % size}, coords...), cell/size
	}
	return coords
}

func (c *twinCell) count(port int, v float64) (n float64) {
	for _, ports := range c.seen {
		n += truth(equal(ports[port], v))
	}
	return n
}

func (c *twinCell) say(port string, v float64) {
	key := fmt.Sprint(c.twin.now, c.index, " ", port)
	c.twin.said[key] = append(c.twin.said[key], v)
}

func newTwin(p *plan) *twin {
	w := &twin{plan: p, said: map[string][]float64{}}
	for i, v := range p.initial {
		w.all = append(w.all, &twinCell{
			twin: w, index: i, variables: [2]float64{0, 1}, latest: [2]float64{v, v},
			seen:  slices.Repeat([][2]float64{{math.NaN(), math.NaN()}}, len(p.offsets)),
			queue: []twinOutput{{0, 0, v}, {0, 1, v}},
		})
	}
	return w
}

// run reports whether every instant settled.
func (w *twin) run(until int) bool {
	for w.now = 0; w.now <= until; w.now++ {
		_, hasInput := w.events[w.now]
		for round := 0; w.deliver() || hasInput; round++ {
			if round == 30 {
				return false
			}
			for _, c := range w.all {
				switch {
				case hasInput && c.index == 1:
					c.evaluate(w.input)
				case c.woken && w.coords(c.index)[0] == w.size[0]-1:
					c.evaluate(w.zone)
				case c.woken:
					c.evaluate(w.local)
				}
				c.woken = false
			}
			hasInput = false
		}
	}
	return true
}

func (w *twin) deliver() (sent bool) {
	for _, c := range w.all {
		c.queue = slices.DeleteFunc(c.queue, func(o twinOutput) bool {
			if o.time == w.now {
				c.send(o)
				sent = true
			}
			return o.time == w.now
		})
	}
	return sent
}

func (c *twinCell) send(o twinOutput) {
	w := c.twin
	c.say(twinPorts[o.port], o.value)
	for i, offset := range w.offsets {
		receiver, inside := 0, true
		for axis, x := range w.coords(c.index) {
			x, size := x-offset[axis], w.size[axis]
			receiver, inside = receiver*size+(x+size)%size, inside && (w.wrapped || x >= 0 && x < size)
		}
		if inside {
			w.all[receiver].seen[i][o.port], w.all[receiver].woken = o.value, true
		}
	}
}

func (c *twinCell) evaluate(rules []twinRule) {
	c.twin.evaluations++
	r := rules[slices.IndexFunc(rules, func(r twinRule) bool { return r.when.eval(c) == 1 })]
	due := c.twin.now + int(r.delay.eval(c))
	for _, s := range r.assignments {
		c.variables[s.target] = s.eval(c)
	}
	for _, s := range r.outputs {
		switch v := s.eval(c); {
		case !c.twin.inertial && !equal(v, c.seen[0][s.target]):
			c.queue = append(c.queue, twinOutput{due, s.target, v})
		case c.twin.inertial && !equal(v, c.latest[s.target]):
			c.latest[s.target] = v
			c.queue = []twinOutput{{due, 0, c.latest[0]}, {due, 1, c.latest[1]}}
		}
	}
}

func TestCompiledRulesAgreeWithAPlainInterpreter(t *testing.T) { compareWithTwin(t, 0, 400) }

func compareWithTwin(t *testing.T, from, to uint64) {
	const until = 12 // ms
	compared := uint64(0)
	for seed := from; seed < to; seed++ {
		p := generate(seed)
		want := newTwin(p)
		if !want.run(until) {
			continue
		}
		compared++
		options := cdpp.Options{Events: "m.ev", Strict: seed%2 == 0}
		model, _, err := cdpp.Load(folder(p.text, "m.map", p.mapFile, "m.ev", p.eventFile), "m.ma", options)
		if err == nil {
			err = want.check(model.Start(1), until)
		}
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, p.text)
		}
	}
	if compared < (to-from)/2 {
		t.Errorf("only %d models settled", compared)
	}
}

func (w *twin) check(run *cells.Run, until int64) error {
	said := map[string][]float64{}
	run.Watch(func(m cells.Message) {
		if m.Space != cells.Outside {
			key := fmt.Sprint(m.Time/1000, m.Cell, " ", m.Port)
			said[key] = append(said[key], m.Value)
		}
	})
	if err := run.Advance(until * 1000); err != nil {
		return err
	}
	for key, want := range w.said {
		if slices.Compare(said[key], want) != 0 {
			return fmt.Errorf("at time, cell and port %s: sent %v, want %v", key, said[key], want)
		}
	}
	for _, c := range w.all {
		if got := []float64{run.Grid(0).Variable(c.index, 0), run.Grid(0).Variable(c.index, 1)}; slices.Compare(got, c.variables[:]) != 0 {
			return fmt.Errorf("cell %d has variables %v, want %v", c.index, got, c.variables)
		}
	}
	if len(said) != len(w.said) || run.Evaluations() != w.evaluations {
		return fmt.Errorf("%d sendings and %d evaluations, want %d and %d", len(said), run.Evaluations(), len(w.said), w.evaluations)
	}
	return nil
}
