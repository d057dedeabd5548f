package lint

import (
	"cmp"
	"slices"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// inspect checks each use of a name, in source order.
func (c *Checker) inspect(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Local:
		for i, v := range n.Vars[:min(len(n.Vars), len(n.Values))] {
			if c.types[v] == nil {
				c.types[v] = c.typeOf(n.Values[i])
			}
		}
	case *syntax.GenericFor:
		if call, ok := n.Values[0].(*syntax.Call); ok && len(n.Vars) > 1 && len(call.Args) == 1 {
			if t := c.typeOf(call.Args[0]); t != nil && (c.word(call.Func) == "ipairs" || c.word(call.Func) == "pairs") {
				c.types[n.Vars[1]] = t.Elem
			}
		}
	case *syntax.Function:
		c.inspectCallback(n)
	case *syntax.Assign:
		for i, target := range n.Targets[:min(len(n.Targets), len(n.Values))] {
			c.inspectChoice(c.typeOf(target), n.Values[i], c.fault)
		}
	case *syntax.Binary:
		if n.Op == "==" || n.Op == "~=" {
			c.inspectChoice(c.typeOf(n.Left), n.Right, c.doubt)
		} else if n.Op != "and" && n.Op != "or" {
			c.inspectGlobal(n.Left, true)
			c.inspectGlobal(n.Right, true)
		}
	case *syntax.Index:
		c.inspectGlobal(n.Object, true)
		if key, ok := n.Key.(*syntax.String); ok {
			c.inspectKey(n, n.Object, key.Value)
		}
	case *syntax.Call:
		if name := c.word(n.Func); name == "pcall" || name == "xpcall" {
			return false
		}
		c.inspectCall(n)
	case *syntax.Name:
		c.inspectGlobal(n, false)
	}
	return true
}

// inspectGlobal checks for a global that nothing defines. It is needed if nil
// would be an error there.
func (c *Checker) inspectGlobal(e syntax.Expr, needed bool) {
	name := c.global(e)
	at := c.chunk.Place(e.Position())
	if name == "" || c.assigned[name] || slices.Contains(c.Globals, name) || slices.ContainsFunc(c.Faults, func(f *problem.Error) bool { return f.Place == at }) {
		return
	}
	known := slices.Concat(c.kindNames(), c.locals, c.Globals)
	for global := range c.assigned {
		known = append(known, global)
	}
	slices.Sort(known[len(known)-len(c.assigned):])
	hint := nearest(name, known)
	if slices.Contains(c.Tables["params"], name) {
		hint = "; did you mean params." + name + "?"
	} else if slices.Contains(c.locals, name) {
		hint = "; the local of that name is not in scope here"
	}
	switch why := lua.Absent(name); {
	case c.tested[name] && hint == "":
	case why != "" && !c.tested[name]:
		c.fault(e, "%s", why)
	case needed && !c.tested[name]:
		c.fault(e, "%q is not defined%s", name, hint)
	case hint != "" && !needed:
		c.doubt(e, "%q is not defined, so it is nil%s", name, hint)
	}
}

func (c *Checker) inspectKey(at syntax.Node, object syntax.Expr, key string) {
	table, t := c.word(object), c.typeOf(object)
	switch known, fixed := c.Tables[table]; {
	case fixed:
		standard := !slices.Contains([]string{"params", "data", "resources", "tallies", "levels", "networks", "layers"}, table)
		if !slices.Contains(known, key) && !(standard && c.tested[table+"."+key]) {
			c.fault(at, "%s has no %q%s", table, key, problem.Hint(key, known))
		}
	case t == &c.person:
		c.inspectAttribute(at, key)
	case t != nil && t.Form == sim.AgentForm:
		c.inspectField(at, t.Kind, key, true)
	case t != nil && t.Form == sim.RecordForm:
		for _, m := range t.Members {
			known = append(known, m.Name)
		}
		if !slices.Contains(known, key) {
			c.fault(at, "%s has no %q%s", cmp.Or(syntax.Path(object), "the record"), key, problem.Hint(key, known))
		}
	case t == nil && !c.mentioned[key] && !slices.Contains(c.Others, key) && c.Model.KindNamed(c.global(object)) == nil && len(key) > 1:
		fields, others := c.namesOf(nil)
		if on, ok := object.(*syntax.Index); ok && literal(on.Key) == "on" {
			return
		}
		if hint := nearest(key, fields); hint != "" && !slices.Contains(fields, key) && !slices.Contains(others, key) && !c.plainTable(object) {
			c.doubt(at, "no kind has a field %q%s", key, hint)
		}
	}
}

// plainTable reports whether e is, or is within, a variable that starts out as a table.
func (c *Checker) plainTable(e syntax.Expr) bool {
	if index, ok := e.(*syntax.Index); ok {
		return c.plainTable(index.Object)
	} else if call, ok := e.(*syntax.Call); ok {
		return c.global(call.Func) == "require" || c.global(call.Func) == "setmetatable"
	}
	name, ok := e.(*syntax.Name)
	return ok && (name.Var == nil && name.Name != "world" || c.tables[name.Var])
}

// namesOf returns what can be read of an agent known to be a k.
func (c *Checker) namesOf(k *sim.Kind) (fields, others []string) {
	others = append([]string{"on"}, c.Members[nil]...)
	for _, related := range c.related(k) {
		for _, f := range related.Fields() {
			fields = append(fields, f.Name())
		}
		others = append(others, c.Members[related]...)
	}
	return unique(fields), others
}

func (c *Checker) inspectField(at syntax.Node, k *sim.Kind, name string, orOther bool) {
	fields, others := c.namesOf(k)
	if slices.Contains(fields, name) || orOther && slices.Contains(others, name) {
		return
	}
	hint := problem.Hint(name, fields)
	if _, near := problem.Nearest(name, fields); !near && orOther && nearest(name, others) != "" {
		hint = nearest(name, others)
	}
	if k == nil {
		c.fault(at, "no kind has a field %q%s", name, hint)
	} else {
		c.fault(at, "%s has no field %q%s", k.Name(), name, hint)
	}
}

func (c *Checker) inspectChoice(t *sim.Type, value syntax.Expr, report func(syntax.Node, string, ...any)) {
	if text, ok := value.(*syntax.String); ok && t != nil && t.Choices != nil && !slices.Contains(t.Choices, text.Value) {
		report(value, "%q is not one of the choices%s", text.Value, problem.Hint(text.Value, t.Choices))
	}
}

func (c *Checker) inspectCall(call *syntax.Call) {
	if c.inspectGlobal(call.Func, true); call.Method != nil {
		if t := c.typeOf(call.Func); t != nil && t.Form == sim.AgentForm {
			c.inspectField(call.Method, t.Kind, call.Method.Value, true)
		}
		return
	}
	word := c.word(call.Func)
	if table := c.definition(call); table != nil && c.Keys[word] != nil {
		for _, item := range table.Items {
			if key := literal(item.Key); key != "" && !slices.Contains(c.Keys[word], key) {
				c.fault(item.Key, "unknown key %q in an action%s", key, problem.Hint(key, c.Keys[word]))
			} else if key == "next" {
				c.inspectAction(item.Value, nil)
			}
		}
	}
	var k *sim.Kind // of the agent or kind that the word is about
	params := c.Words[word]
	if slices.Contains(params, "radius") || slices.Contains(params, "tiles") || word == "on_tile" {
		if len(call.Args) > 0 && c.typeOf(call.Args[0]) == nil { // it may be x, y, which shifts the rest
			params = nil
		} else if word == "nearest" && len(call.Args) > 1 && literal(call.Args[1]) != "" {
			params = slices.Concat(params[:1], params[2:])
		}
	}
	for i, param := range params[:min(len(params), len(call.Args))] {
		arg := call.Args[i]
		switch name := literal(arg); {
		case param == "agent" && c.typeOf(arg) != nil:
			k = c.typeOf(arg).Kind
		case param == "fields":
			c.inspectFields(arg, k)
		case name == "":
		case c.Literals[param] != nil:
			if err := c.Literals[param](name); err != nil {
				c.fault(arg, "%v", err)
			}
		case param == "kind" || param == "list_or_kind":
			if k = c.Model.KindNamed(name); k == nil {
				c.fault(arg, "there is no kind %q%s", name, problem.Hint(name, c.kindNames()))
			}
		case param == "action":
			c.inspectAction(arg, k)
		case param == "field" && k != nil:
			c.inspectField(arg, k, name, true)
		case param == "value" && k != nil:
			c.inspectChoice(c.typeWithin(agentOf(k), literal(call.Args[i-1])), arg, c.fault)
		case param == "type" && c.TileTypes != nil && !slices.Contains(c.TileTypes, name):
			c.fault(arg, "there is no type of tile %q%s", name, problem.Hint(name, c.TileTypes))
		case param == "step" && !slices.Contains(slices.Concat(c.labels, c.Keys["action"][:3]), name) && c.uses[name] < 2:
			c.fault(arg, "no sequence has a step %q%s", name, problem.Hint(name, unique(c.labels)))
		case param == "message" && !slices.Contains(c.Messages, name):
			c.fault(arg, "nothing handles or waits for the message %q%s", name, problem.Hint(name, unique(c.Messages)))
		}
	}
}

func (c *Checker) inspectFields(arg syntax.Expr, k *sim.Kind) {
	table, ok := arg.(*syntax.Table)
	for i := 0; ok && i < len(table.Items); i++ {
		if item := table.Items[i]; literal(item.Key) != "" {
			c.inspectField(item.Key, k, literal(item.Key), false)
			c.inspectChoice(c.typeWithin(agentOf(k), literal(item.Key)), item.Value, c.fault)
		}
	}
}

// inspectAction checks the names that an expression may give.
func (c *Checker) inspectAction(e syntax.Expr, k *sim.Kind) {
	switch e := e.(type) {
	case *syntax.Binary:
		if e.Op == "or" {
			c.inspectAction(e.Left, k)
		}
		if e.Op == "or" || e.Op == "and" {
			c.inspectAction(e.Right, k)
		}
	case *syntax.String:
		known := c.actionsOf(k)
		if hint := problem.Hint(e.Value, known); slices.Contains(known, e.Value) {
			return
		} else if k == nil {
			c.fault(e, "no kind has an action %q%s", e.Value, hint)
		} else {
			c.fault(e, "%s has no action %q%s", k.Name(), e.Value, hint)
		}
	}
}

func (c *Checker) actionsOf(k *sim.Kind) (names []string) {
	for _, related := range c.related(k) {
		names = append(names, c.Actions[related]...)
	}
	return unique(names)
}

// inspectCallback checks a function that only runs once the globals are frozen.
func (c *Checker) inspectCallback(fn *syntax.Function) {
	k, isCallback := c.callbacks[fn]
	if !isCallback {
		return
	}
	for _, r := range fn.Returns {
		if c.planners[fn] && len(r.Values) > 0 {
			c.inspectAction(r.Values[0], k)
		}
	}
	syntax.Walk(fn, func(n syntax.Node) bool {
		if assign, ok := n.(*syntax.Assign); ok {
			for _, target := range assign.Targets {
				if name := c.global(target); name != "" {
					c.fault(target, "cannot assign to global %q: globals are read-only once the script has loaded; lasting state lives in fields, and a temporary needs \"local\"", name)
				} else if local, ok := target.(*syntax.Name); ok && local.Var.Owner == c.chunk.Main {
					c.fault(target, "cannot assign to %q: variables made at the top level are read-only once the script has loaded; lasting state lives in fields", local.Name)
				}
			}
		}
		inner, nested := n.(*syntax.Function)
		return !nested || inner == fn
	})
}
