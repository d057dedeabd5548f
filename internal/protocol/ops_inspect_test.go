package protocol

import (
	"encoding/json"
	"testing"
)

func TestInspectShowsAnAgent(t *testing.T) {
	p := scripted(t, `
map: {size: [12, 3]}
kinds:
  cook:
    fields: {name: string, mate: cook, dishes: list, odd: number}
    body: {sight: 5}
    needs: {hunger: 10}
  pie: {body: {odour: 8}}`, `
		cook.go = action {act = 4}
		cook.eat = sequence {"chew", 1, 1}
		cook.planner = htn {goal = "dine", tasks = {dine = {{{"go", "inn"}, "eat"}}}}
		function setup()
			local ada, far, near = spawn("cook", {name = "Ada", odd = 1/0}), spawn("cook"), spawn("pie")
			place(ada, 1, 1) place(far, 5, 1) place(near, 3, 1)
			ada.mate = far
			for i = 1, 60 do ada.dishes[i] = {} end
		end`)
	p.ask("advance", object{"by": 1})
	var got map[string]json.RawMessage
	p.into(&got, "inspect", object{"agent": 1})
	var fields [][2]json.RawMessage
	check(t, json.Unmarshal(got["fields"], &fields))
	var dishes struct{ More int }
	if check(t, json.Unmarshal(fields[2][1], &dishes)); dishes.More != 60-maxItems {
		t.Errorf("the dishes are %s", fields[2][1])
	}
	got["mate"], got["odd"] = fields[1][1], fields[3][1]
	for key, want := range map[string]string{
		"name":   `"Ada"`,
		"mate":   `{"agent":2,"name":"cook 2"}`,
		"odd":    `{"number":"+Inf"}`,
		"action": `{"name":"go","args":["inn"],"stage":"act","stages":["act"],"progress":0.25,"callers":[],"suspended":0}`,
		"plan":   `[{"name":"go","args":["inn"]},{"name":"eat","args":[]}]`,
		"needs":  `[["hunger",0.1]]`,
		"body": `[["at",{"x":1.5,"y":1.5}],["sees",{"items":[{"agent":3,"name":"pie 3"},{"agent":2,"name":"cook 2"}],"more":0}],` +
			`["smells",{"entries":[["pie",2]],"more":0}]]`,
	} {
		if string(got[key]) != want {
			t.Errorf("%s:\n got %s\nwant %s", key, got[key], want)
		}
	}
	if gone := p.ask("inspect", object{"agent": 9}); gone["gone"] != true {
		t.Errorf("nobody is %v", gone)
	}
}
