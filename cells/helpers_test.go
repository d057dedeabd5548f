package cells_test

import (
	"testing"

	"github.com/folkwork/folkwork/cells"
)

const forever = cells.MaxTime

func compile(t testing.TB, d cells.Design) *cells.Model {
	t.Helper()
	model, err := cells.Compile(d)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func advance(t testing.TB, run *cells.Run, to int64) {
	t.Helper()
	if err := run.Advance(to); err != nil {
		t.Fatal(err)
	}
}

// line returns a row of cells that each see themselves and then the one before.
func line(length int, rule cells.RuleFunc) cells.Space {
	return cells.Space{
		Name: "line", Size: []int{length}, Neighbours: [][]int{{0}, {-1}},
		Ports: []cells.Field{{Name: "out"}}, Rule: rule,
	}
}

func only(s cells.Space) cells.Design { return cells.Design{Spaces: []cells.Space{s}} }

func idle(cells.Cell) error { return nil }

func record(run *cells.Run) *[]cells.Message {
	var messages []cells.Message
	run.Watch(func(m cells.Message) { messages = append(messages, m) })
	return &messages
}

// busy returns a design that never rests and uses every kind of state: two
// linked spaces, one of each delay, with draws, variables, zones, tuples and events.
func busy(side int) cells.Design {
	churn := func(c cells.Cell) error {
		random := c.Random()
		c.SetVariable(0, c.Variable(0)+random.Float64())
		c.Output(0, float64((c.Count(0, 1)+random.IntN(2))%3), 10*int64(1+random.IntN(3)))
		if random.Chance(0.05) {
			c.Output(1, c.Tuple(c.Variable(0), float64(len(c.Elements(c.Neighbour(1, 1))))), 10)
		}
		c.Send("shout", c.Get(1))
		return nil
	}
	copyLeft := func(c cells.Cell) error {
		c.Output(0, c.Neighbour(3, 0), 10)
		return nil
	}
	hear := func(c cells.Cell) error {
		v, _ := c.Input("ear")
		c.Output(1, v, 5)
		return nil
	}
	var d cells.Design
	for _, name := range []string{"transport", "inertial"} {
		d.Spaces = append(d.Spaces, cells.Space{
			Name: name, Size: []int{side, side + 1}, Wrapped: name == "transport", Inertial: name == "inertial",
			Neighbours: cells.Moore(2, 1), Tallies: []cells.Tally{{Port: 0, Value: 1}},
			Ports:     []cells.Field{{Name: "out"}, {Name: "pair", Default: d.Tuple(1, 2)}},
			Variables: []cells.Field{{Name: "sum"}},
			Rule:      cells.RuleFunc(churn),
			Zones:     []cells.Zone{{From: []int{1, 1}, To: []int{side / 2, 2}, Rule: cells.RuleFunc(copyLeft)}},
		})
	}
	end := func(space string, cell int, port string) cells.End {
		return cells.End{Space: space, Cell: cell, Port: port}
	}
	d.Links = []cells.Link{
		{From: end("", 0, "in"), To: end("transport", 3, "in")},
		{From: end("transport", side*side/3, "out"), To: end("inertial", 4, "in")},
		{From: end("transport", 0, "shout"), To: end("inertial", 0, "ear"), Rule: cells.RuleFunc(hear)},
		{From: end("inertial", 5, "pair"), To: end("", 0, "out")},
	}
	d.Events = []cells.Event{{Time: 95, Port: "in", Value: 1}, {Time: 40, Port: "in", Value: 7}}
	return d
}
