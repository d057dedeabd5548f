package protocol

import (
	"slices"
	"testing"
	"time"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
)

func TestTablesAreSearchedChosenAndActedOn(t *testing.T) {
	v := viewing(t, "auction")
	var p panel
	v.into(&p, "panel", object{"search": object{"products": "PRODUCT 3"}})
	chosen := object{}
	for _, row := range p.Tables[0].Rows {
		if row.Cells[0] == "product 3" {
			chosen["products"] = row.Key
		}
	}
	if len(p.Tables[0].Rows) != 1 || p.Tables[0].Total != 5 || len(chosen) != 1 || len(p.Tables[1].Rows)+len(p.Usable) > 0 {
		t.Fatalf("a search gives %+v", p)
	}
	v.refused(Invalid, "act", object{"input": 0, "chosen": chosen})
	v.into(&p, "panel", object{"chosen": chosen})
	chosen["auctions"] = p.Tables[1].Rows[0].Key
	v.refused(Invalid, "act", object{"input": 0, "chosen": chosen, "form": object{"amount": -1}})
	v.refused(Invalid, "act", object{"input": 0, "chosen": chosen, "form": object{"amont": 1}})
	v.refused(Invalid, "act", object{"input": 1})
	v.ask("act", object{"input": 0, "chosen": chosen, "form": object{"amount": 9}})
	if v.into(&p, "panel", object{"chosen": chosen}); !slices.Equal(p.Tables[2].Rows[0].Cells, []string{"0", "you", "9"}) {
		t.Errorf("the bids are %v", p.Tables[2].Rows)
	}
	if len(v.run.Inputs()) != 1 {
		t.Errorf("the log has %v", v.run.Inputs())
	}
}

func TestClicksOfferWhatFits(t *testing.T) {
	v := newViewer(t, onDisk(t, t.TempDir(), "s.lua", `
		function setup() place(spawn("door"), 0, 0) place(spawn("door", {locked = true}), 1, 0) end
		function door.on.open(me) me.opened = true end
		function world.on.dig(me, x, y, depth) me.dug = x * 100 + y * 10 + depth end`,
		"world.yaml", `
format: 1
script: s.lua
map: {size: 4}
kinds: {door: {fields: {locked: bool, opened: bool}}}
world: {fields: {dug: number}}
view:
  inputs:
    - {click: door, to: clicked, message: open, when: not me.locked}
    - {click: tile, message: dig, when: y > 0, form: {depth: 7}}
`))
	for _, c := range []struct {
		at   object
		want []int
	}{
		{object{"agent": 1, "tile": []int{0, 1}}, []int{0, 1}},
		{object{"agent": 2, "tile": []int{1, 0}}, nil},
		{object{"agent": 9, "tile": []int{4, 1}}, nil},
		{object{}, nil},
	} {
		var got struct{ Inputs []int }
		if v.into(&got, "offers", c.at); !slices.Equal(got.Inputs, c.want) {
			t.Errorf("%v offers %v, want %v", c.at, got.Inputs, c.want)
		}
	}
	v.refused(Invalid, "act", object{"input": 0, "agent": 2})
	v.ask("act", object{"input": 0, "agent": 1})
	v.ask("act", object{"input": 1, "tile": []int{2, 3}})
	if got := v.ask("query", object{"expression": "by_id(1).opened and not by_id(2).opened and world.dug"})["value"]; got != 237.0 {
		t.Errorf("the clicks leave %v", got)
	}

	v.ask("play", object{"speed": 1}) // with nothing pending, it waits for more
	if v.idle(time.Second); v.run.Now() < sim.Second/2 || v.frame().Ended {
		t.Errorf("a played world has stopped at %v", v.run.Now())
	}
}

// studied waits for a study's result.
func (p party) studied(result any) {
	p.t.Helper()
	for {
		study := struct {
			Running bool
			Result  any
			Failure *Error
		}{Result: result}
		if p.into(&study, "study"); study.Failure != nil {
			p.t.Fatal(study.Failure)
		} else if !study.Running {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func TestTheFieldAndAnEstimateAgreeWithPlainRuns(t *testing.T) {
	v := viewing(t, "duel")
	var field struct{ Plots []plot }
	if v.into(&field, "field", object{"by": 0.5}); len(field.Plots) != 120 || field.Plots[0].Outcome != nil || len(field.Plots[0].Figures) != 2 {
		t.Fatalf("the field begins with %d of %+v", len(field.Plots), field.Plots[0])
	}
	v.into(&field, "field", object{"by": 1000})
	wins := 0.0
	for i, p := range field.Plots {
		plain := plainRun(t, "duel", chance.ReplicationSeed(1, i))
		check(t, plain.Finish())
		won, _, _ := plain.MeasureNumber(0)
		if wins += won; p.Seed != plain.Seed() || (p.Outcome.Meaning == "hero") != (won == 1) {
			t.Errorf("duel %d is %+v", i, p)
		}
	}
	var estimated struct{ Measures []summary }
	v.ask("estimate", object{"runs": 120})
	if v.studied(&estimated); int(120*estimated.Measures[0].Mean+0.5) != int(wins) {
		t.Errorf("the hero wins %v in the field, and the estimate is %+v", wins, estimated.Measures[0])
	}
}

func TestTuningFindsAThreshold(t *testing.T) {
	v := newViewer(t, onDisk(t, t.TempDir(), "world.yaml", "format: 1\nparams: {p: {default: 0, type: integer, max: 20}}\nmeasures: {big: params.p >= 13}"))
	var tuned struct {
		Found bool
		Value float64
	}
	v.ask("tune", object{"param": "p", "high": 20, "goal": "big >= 0.5"})
	if v.studied(&tuned); !tuned.Found || tuned.Value != 13 {
		t.Errorf("the tuning gives %+v", tuned)
	}
	v.refused(Invalid, "tune", object{"param": "p", "high": 21, "goal": "big >= 0.5"})
	v.refused(Invalid, "tune", object{"param": "q", "goal": "big >= 0.5"})
	v.refused(Invalid, "tune", object{"param": "p", "goal": "bog >= 0.5"})
	v.refused(BadRequest, "estimate", object{"runs": 0})
	v.ask("estimate", object{"runs": maxStudyRuns})
	if study := v.ask("study", object{"cancel": true}); study["running"] != false {
		t.Errorf("a cancelled study is %v", study)
	}
}
