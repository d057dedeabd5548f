package protocol

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/society"
)

// Bounds on what an inspection shows of a large value, or of a crowd.
const (
	maxItems  = 50
	maxValues = 2000
	maxText   = 1000
)

// inspectOps look into one agent.
func inspectOps() map[string]op {
	return map[string]op{
		"inspect":  reads(inspect),
		"why":      reads(explain),
		"timeline": reads(listStages),
	}
}

// An actor is an agent, with what to call it.
type actor struct {
	Agent int64  `json:"agent"`
	Name  string `json:"name"`
	Gone  bool   `json:"gone,omitempty"`
}

func actorOf(a sim.Agent) actor { return actor{a.ID(), words.NameOf(a), !a.Alive()} }

func (l live) agent(id int64) (sim.Agent, error) {
	a := l.world.Find(id)
	if !a.Alive() {
		return a, Errorf(Invalid, "there is no agent %d", id)
	}
	return a, nil
}

// An inspection is an agent as it is now.
type inspection struct {
	actor
	Kind   string     `json:"kind"`
	Time   figure     `json:"time"`
	Born   figure     `json:"born"`
	Person society.ID `json:"person,omitempty"`
	Mind   bool       `json:"mind"`
	Action *activity  `json:"action"`
	Plan   []task     `json:"plan"`
	Fields []entry    `json:"fields"`
	Needs  []entry    `json:"needs"`
	// Body and Tactics have only what applies to the agent.
	Body    []entry `json:"body"`
	Tactics []entry `json:"tactics"`
}

type task struct {
	Name string `json:"name"`
	Args []any  `json:"args"`
}

type activity struct {
	task
	Stage    string   `json:"stage"`
	Stages   []string `json:"stages"`
	Progress figure   `json:"progress"`
	Callers  []string `json:"callers"`
	Aside    int      `json:"suspended"`
}

// An entry is a name or a key, and a value.
type entry [2]any

func inspect(c *Client, args struct {
	Agent int64 `json:"agent"`
}) (any, error) {
	a := c.world.Find(args.Agent)
	if !a.Alive() {
		return actor{Agent: args.Agent, Gone: true}, nil
	}
	spec, d := c.lua.Spec(), new(describer)
	in := inspection{
		actor: actorOf(a), Kind: a.Kind().Name(), Time: moment(c.run.Now()), Born: moment(a.Born()),
		Person: c.personOf(a), Mind: spec.Beliefs.Faculty != nil && spec.Beliefs.Has(a),
		Action: d.activity(a), Plan: []task{}, Fields: []entry{}, Needs: []entry{},
		Body: c.bodyOf(a), Tactics: c.tacticsOf(a),
	}
	plan := c.lua.Plan(a)
	for _, t := range plan[:min(len(plan), maxItems)] {
		in.Plan = append(in.Plan, task{t.Name, d.list(t.Args)})
	}
	for _, f := range a.Kind().Fields() {
		in.Fields = append(in.Fields, entry{f.Name(), d.value(f.Get(a))})
	}
	for _, need := range spec.Needs {
		if a.Is(need.Kind) {
			level, _ := need.Level(a)
			in.Needs = slices.DeleteFunc(in.Needs, func(inherited entry) bool { return inherited[0] == need.Name })
			in.Needs = append(in.Needs, entry{need.Name, figure(level)})
		}
	}
	return in, nil
}

// A describer writes values as an inspection has them, and counts them. A table becomes
// {items, more} or {entries, more}, and a number that is not finite {number: text}.
type describer struct{ values int }

func (d *describer) activity(a sim.Agent) *activity {
	action := a.Action()
	if action == nil {
		return nil
	}
	now := &activity{task{action.Name, d.list(a.Args())}, a.Stage(), action.Stages(), figure(a.Progress()), []string{}, a.Suspensions()}
	for caller := range a.Callers {
		now.Callers = append(now.Callers, caller.Name)
	}
	return now
}

func (d *describer) list(values []sim.Value) []any {
	list := make([]any, len(values))
	for i, v := range values {
		list[i] = d.value(v)
	}
	return list
}

func (d *describer) value(v sim.Value) any {
	d.values++
	switch x := v.Number(); {
	case x-x != 0:
		return object{"number": v.String()}
	case v.Form() == sim.AgentForm:
		return actorOf(v.Agent())
	case len(v.Text()) > maxText:
		return strings.ToValidUTF8(v.Text()[:maxText], "") + "…"
	case v.Table() == nil:
		return v
	}
	shown, form := []any{}, "items"
	if v.Form() != sim.ListForm {
		form = "entries"
	}
	for key, item := range v.Table().All() {
		if len(shown) == maxItems || d.values >= maxValues {
			break
		} else if v.Form() == sim.ListForm {
			shown = append(shown, d.value(item))
		} else {
			shown = append(shown, entry{d.value(key), d.value(item)})
		}
	}
	return object{form: shown, "more": v.Table().Len() - len(shown)}
}
