package cells_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/cells"
)

// A result is an output that a cell is told to make at a time.
type result struct {
	at    int64
	value float64
	delay int64
}

// sentAfter has one cell compute the results, and lists what it sends as time:value.
func sentAfter(t *testing.T, inertial bool, results ...result) string {
	s := line(1, idle)
	s.Inertial = inertial
	d := only(s)
	obey := func(c cells.Cell) error {
		i, _ := c.Input("in")
		c.Output(0, results[int(i)].value, results[int(i)].delay)
		return nil
	}
	d.Links = []cells.Link{{From: cells.End{Port: "in"}, To: cells.End{Space: "line", Port: "in"}, Rule: cells.RuleFunc(obey)}}
	for i, r := range results {
		d.Events = append(d.Events, cells.Event{Time: r.at, Port: "in", Value: float64(i)})
	}
	run := compile(t, d).Start(1)
	messages := record(run)
	advance(t, run, forever)
	var sent []string
	for _, m := range (*messages)[1:] {
		sent = append(sent, fmt.Sprint(m.Time, ":", m.Value))
	}
	return strings.Join(sent, " ")
}

func TestDelays(t *testing.T) {
	for _, c := range []struct {
		name                string
		results             []result
		transport, inertial string
	}{
		{"a repeat", []result{{1, 5, 10}, {2, 5, 10}}, "11:5 12:5", "11:5"},
		{"a change of mind", []result{{1, 5, 10}, {2, 0, 10}}, "11:5", "12:0"},
		{"overtaking", []result{{1, 5, 10}, {2, 6, 1}}, "3:6 11:5", "3:6"},
		{"due together", []result{{1, 5, 10}, {2, 6, 9}}, "11:5 11:6", "11:6"},
		{"due as it wakes", []result{{1, 5, 10}, {11, 6, 1}}, "11:5 12:6", "11:5 12:6"},
		{"there and back", []result{{1, 5, 10}, {2, 6, 20}, {3, 7, 8}}, "11:5 11:7 22:6", "11:7"},
		{"undefined", []result{{1, math.NaN(), 1}, {5, math.NaN(), 1}}, "2:NaN", "2:NaN"},
	} {
		if got := sentAfter(t, false, c.results...); got != c.transport {
			t.Errorf("%s, transport: sent %q, want %q", c.name, got, c.transport)
		}
		if got := sentAfter(t, true, c.results...); got != c.inertial {
			t.Errorf("%s, inertial: sent %q, want %q", c.name, got, c.inertial)
		}
	}
}

func follow(c cells.Cell) error {
	if before := c.Neighbour(1, 0); before > c.Get(0) {
		c.Output(0, before, 10)
	}
	return nil
}

func TestDrivingFromOutside(t *testing.T) {
	run := compile(t, only(line(100_000, follow))).Start(1)
	grid := run.Grid(0)
	advance(t, run, 500)
	if _, pending := run.Next(); pending || run.Now() != 500 {
		t.Fatalf("pending is %v at %d, want a quiet run at 500", pending, run.Now())
	}
	before := run.Evaluations()
	grid.Set(70_000, 0, 3)
	if next, _ := run.Next(); next != 500 || grid.Get(70_000, 0) != 3 {
		t.Fatalf("after Set, the value is %v and the next round is at %d", grid.Get(70_000, 0), next)
	}
	advance(t, run, 525)
	if got := grid.Changed(nil); !slices.Equal(got, []int{70_001, 70_002}) {
		t.Errorf("changed %v", got)
	}
	if next, _ := run.Next(); next != 530 {
		t.Errorf("the next round is at %d, want 530", next)
	}
	if n := run.Evaluations() - before; n != 6 {
		t.Errorf("%d evaluations, want 2 for each of 3 changes", n)
	}
	if advance(t, run, 529); len(grid.Changed(nil)) != 0 {
		t.Errorf("changed %v in a quiet step", grid.Changed(nil))
	}
	if run.Advance(528) == nil {
		t.Error("time went backwards")
	}
}

func TestNextSkipsRestartedTimers(t *testing.T) {
	s := line(2, func(c cells.Cell) error {
		if c.Index() == 1 {
			c.Output(0, c.Neighbour(1, 0), 1_000_000)
		}
		return nil
	})
	s.Inertial = true
	run := compile(t, only(s)).Start(1)
	for now := int64(1); now < 3000; now++ {
		advance(t, run, now)
		run.Grid(0).Set(0, 0, float64(now))
		advance(t, run, now)
		if next, _ := run.Next(); next != now+1_000_000 {
			t.Fatalf("at %d the next round is at %d", now, next)
		}
	}
}

func TestInputs(t *testing.T) {
	d := only(line(3, follow))
	in := cells.End{Port: "level"}
	d.Links = []cells.Link{
		{From: in, To: cells.End{Space: "line", Port: "in"}},
		{From: cells.End{Space: "line", Cell: 2, Port: "out"}, To: cells.End{Port: "end"}},
	}
	run := compile(t, d).Start(1)
	advance(t, run, 7)
	messages := record(run)
	if err := errors.Join(run.Input("level", 4), run.Input("level", 5)); err != nil {
		t.Fatal(err)
	}
	advance(t, run, forever)
	if got, want := (*messages)[len(*messages)-1], (cells.Message{Time: 27, Space: cells.Outside, Port: "end", Value: 5}); got != want {
		t.Errorf("the last message is %v, want %v", got, want)
	}
	if w := run.Warnings(); len(w) != 1 || !strings.Contains(w[0].Error(), "two inputs") {
		t.Errorf("warnings: %v", w)
	}
	if err := run.Input("levle", 1); err == nil || !strings.Contains(err.Error(), `did you mean "level"`) {
		t.Errorf("a misspelt input gave %v", err)
	}
}

func TestWorkersAndWatchingChangeNothing(t *testing.T) {
	model := compile(t, busy(130))
	var saves [][]byte
	var changes [][]int
	var logs [][]cells.Message
	for _, c := range []struct {
		workers int
		watched bool
	}{{1, true}, {3, true}, {2, false}, {7, false}} {
		run := model.Start(5)
		run.SetWorkers(c.workers)
		if c.watched {
			logs = append(logs, nil)
			run.Watch(func(m cells.Message) {
				if cells.IsTuple(m.Value) {
					m.Value = run.Elements(m.Value)[0]
				}
				logs[len(logs)-1] = append(logs[len(logs)-1], m)
			})
		}
		advance(t, run, 40)
		advance(t, run, 50)
		saves, changes = append(saves, run.Save(nil)), append(changes, run.Grid(0).Changed(nil))
		if !bytes.Equal(saves[len(saves)-1], saves[0]) || !slices.Equal(changes[len(changes)-1], changes[0]) {
			t.Errorf("%+v differs from one worker", c)
		}
	}
	if !slices.Equal(logs[0], logs[1]) {
		t.Error("the messages depend on the workers")
	}
}

func TestTheFirstErrorWinsOnAnyWorker(t *testing.T) {
	broken := errors.New("broken")
	model := compile(t, only(line(50_000, func(c cells.Cell) error {
		if c.Index()%10_000 == 9999 && c.Index() > 20_000 {
			return broken
		}
		return nil
	})))
	for _, workers := range []int{1, 2, 5} {
		run := model.Start(1)
		run.SetWorkers(workers)
		err := run.Advance(0)
		if !errors.Is(err, broken) || err.Error() != "broken, in cell line(29999) at 00:00:00:000" || run.Advance(9) != err {
			t.Errorf("%d workers: %v", workers, err)
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	run := compile(t, only(line(50_000, func(c cells.Cell) error {
		if c.Index() == 49_000 {
			panic("oops")
		}
		return nil
	}))).Start(1)
	run.SetWorkers(2)
	defer func() {
		if got := recover(); got != "oops" {
			t.Errorf("recovered %v", got)
		}
	}()
	advance(t, run, 0)
}

func TestRunawaysAreErrors(t *testing.T) {
	for want, rule := range map[string]cells.RuleFunc{
		"a loop of zero delays":    func(c cells.Cell) error { c.Output(0, 1-c.Get(0), 0); return nil },
		"a delay of -1 µs":         func(c cells.Cell) error { c.Output(0, 0, -1); return nil },
		"is out of range, in cell": func(c cells.Cell) error { c.Resend(math.MaxInt64); return nil },
		"values are waiting": func(c cells.Cell) error {
			for range 10_000 {
				c.Output(0, -1, 1e12)
			}
			c.Resend(1)
			return nil
		},
	} {
		if err := compile(t, only(line(2, rule))).Start(1).Advance(1e6); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALongChainOfZeroDelaysIsNoLoop(t *testing.T) {
	const length = 300_000
	run := compile(t, only(line(length, func(c cells.Cell) error {
		if c.Neighbour(1, 0) != 0 {
			c.Output(0, 1, 0)
		}
		return nil
	}))).Start(1)
	if advance(t, run, 0); run.Grid(0).Get(length-1, 0) != 1 {
		t.Error("the change did not reach the end")
	}
}

func TestSeedsAndReset(t *testing.T) {
	model := compile(t, busy(6))
	digest := func(run *cells.Run) [32]byte {
		advance(t, run, 200)
		return run.Digest()
	}
	run := model.Start(1)
	first := digest(run)
	run.Grid(1).Set(2, 0, 9)
	if run.Reset(2); digest(run) == first || run.Digest() != digest(model.Start(2)) {
		t.Error("a run reset to another seed is not a new run of that seed")
	}
}

func TestTuplesOutliveSweeps(t *testing.T) {
	s := line(3, func(c cells.Cell) error {
		if c.Index() == 0 {
			c.Output(0, c.Tuple(float64(c.Time()), 7), 1)
		} else {
			c.Output(0, c.Neighbour(1, 0), 100)
		}
		return nil
	})
	run := compile(t, only(s)).Start(1)
	advance(t, run, 20_000)
	if got := run.Elements(run.Grid(0).Get(2, 0)); !slices.Equal(got, []float64{20_000 - 201, 7}) {
		t.Errorf("the last cell holds %v", got)
	}
}
