package protocol

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
)

func TestRequestsEndWhereTheLibraryDoes(t *testing.T) {
	want := plainRun(t, "duel", 5, folkwork.Input{Time: 380 * sim.Millisecond, To: "hero", Message: "dodge"})
	check(t, want.Finish())

	first, second := newParty(t), newParty(t)
	first.ask("open", object{"scenario": "duel", "seed": 5})
	first.ask("advance", object{"by": "380ms"})
	first.ask("send", object{"to": 1, "message": "dodge"})
	first.ask("advance", object{"by": 0.5})
	second.ask("load", first.ask("save"))
	if second.ask("run")["done"] != true || second.digest() != want.Digest() {
		t.Errorf("the run ends on %s, want %s", second.digest(), want.Digest())
	}
}

func counter(step string) object {
	return object{"files": object{
		"world.yaml": "format: 1\nscript: main.lua\nparams: {by: 1}\nworld: {fields: {n: number}, start: count}\nmeasures: {n: world.n}\n",
		"main.lua":   "world.count = action {\n  act = 1,\n  finish = function(me) " + step + " end,\n}\n",
	}}
}

func TestASaveLoadsIntoOtherFiles(t *testing.T) {
	p := newParty(t)
	p.ask("open", counter("me.n = me.n + params.by"), object{"params": object{"by": 2}})
	p.ask("advance", object{"by": 3})
	p.ask("load", p.ask("save"), counter("me.n = me.n * params.by"), object{"params": object{"by": 10}})
	p.ask("advance", object{"by": 2})
	if n := p.ask("measures")["measures"].(object)["n"]; n != 600.0 {
		t.Errorf("the count is %v, want 600", n)
	}
}

func TestErrorsHaveCodesAndLines(t *testing.T) {
	p := newParty(t)
	p.refused(NoWorld, "advance")
	if e := p.refused(UnknownOp, "advanse"); !strings.Contains(e.Message, `"advance"`) {
		t.Errorf("no hint in %q", e)
	}
	if e := p.refused(BadScenario, "open", counter("me.m = 1")); e.Problems[0].Line != 3 || !strings.Contains(e.Problems[0].Text, "me.m") {
		t.Errorf("the problem is %+v", e.Problems[0])
	}
	p.ask("open", counter("error('no')"))
	before := p.digest()
	p.refused(BadRequest, "advance", object{"time": 1})
	p.refused(BadRequest, "advance", object{"by": -1})
	p.refused(BadRequest, "restart", object{"seed": 1.5})
	p.refused(BadRequest, "open", object{"files": object{"../world.yaml": ""}})
	p.refused(BadSave, "load", object{"save": []byte("FOLKSAVE")})
	p.refused(Invalid, "send", object{"message": "nothing"})
	p.refused(Invalid, "query", object{"expression": "spawn('x')"})
	if p.digest() != before {
		t.Error("a refused request has changed the world")
	}
	p.refused(RunFailed, "advance", object{"by": 2})
	p.refused(RunFailed, "save")
	p.ask("restart")
}

func TestARequestCannotNameTheHostsFiles(t *testing.T) {
	p := opened(t, "walkers")
	path := object{"params": object{"map": "session.go"}}
	p.refused(Refused, "restart", path)
	p.refused(Refused, "open", path, object{"scenario": "walkers"})
	p.refused(Refused, "load", path, p.ask("save"))
	p.refused(Invalid, "open", object{"scenario": "epidemic", "params": object{"contacts": "session.go"}})
}

func TestAnythingIsAnswered(t *testing.T) {
	p := opened(t, "duel")
	for _, request := range []string{"", "null", "[]", "{", "{}", `{"op": 1}`, `{"id": {"a": []}, "op": "send", "args": 3}`, "\xff"} {
		var answer struct{ Error Error }
		if err := json.Unmarshal(p.Handle([]byte(request)), &answer); err != nil || answer.Error.Code != BadRequest {
			t.Errorf("%q gives %+v, %v", request, answer, err)
		}
	}
}
