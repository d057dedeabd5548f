package lint

import (
	"slices"

	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// survey notes the names that the sources bring into being.
func (c *Checker) survey(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Name:
		c.uses[n.Name]++
	case *syntax.String:
		c.uses[n.Value]++
	case *syntax.Assign:
		for _, target := range n.Targets {
			if name := c.global(target); name != "" {
				c.assigned[name] = true
			} else if index, ok := target.(*syntax.Index); ok {
				c.extend(index)
			}
		}
	case *syntax.Table:
		for _, item := range n.Items {
			c.mentioned[literal(item.Key)] = true
		}
	case *syntax.Call:
		if n.Method != nil {
			c.uses[n.Method.Value]++
		}
		for _, arg := range n.Args {
			c.mentioned[literal(arg)] = true
		}
	case *syntax.LocalFunction:
		c.functions[n.Var], c.locals = n.Func, append(c.locals, n.Var.Name)
	case *syntax.Local:
		for i, v := range n.Vars {
			if c.locals = append(c.locals, v.Name); i < len(n.Values) {
				c.functions[v], _ = n.Values[i].(*syntax.Function)
				_, made := n.Values[i].(*syntax.Table)
				c.tables[v] = made || c.plainTable(n.Values[i])
			}
		}
	case *syntax.Function:
		for _, v := range n.Params {
			c.locals = append(c.locals, v.Name)
		}
	case *syntax.If:
		for _, clause := range n.Clauses {
			c.tested[syntax.Path(clause.Cond)] = true
		}
	case *syntax.Unary:
		c.tested[syntax.Path(n.Operand)] = c.tested[syntax.Path(n.Operand)] || n.Op == "not"
	case *syntax.Binary:
		if slices.Contains([]syntax.Op{"and", "or", "==", "~="}, n.Op) {
			c.tested[syntax.Path(n.Left)] = true
		}
	}
	return true
}

// extend notes a key that is added to a table.
func (c *Checker) extend(target *syntax.Index) {
	table, key := c.global(target.Object), literal(target.Key)
	c.mentioned[key] = c.mentioned[key] || c.plainTable(target.Object)
	if table == "_G" {
		c.assigned[key] = true
	} else if slices.Contains([]string{"math", "string", "table", "random"}, table) {
		c.Tables[table] = append(c.Tables[table], key)
	}
}

// literal returns the text of a string literal, or "".
func literal(e syntax.Expr) string {
	if s, ok := e.(*syntax.String); ok {
		return s.Value
	}
	return ""
}

// global returns the name of a global variable, or "".
func (*Checker) global(e syntax.Expr) string {
	if name, ok := e.(*syntax.Name); ok && name.Var == nil {
		return name.Name
	}
	return ""
}

// word returns the name of the engine's function that e stands for, or "".
func (c *Checker) word(e syntax.Expr) string {
	root := e
	if index, ok := e.(*syntax.Index); ok {
		root = index.Object
	}
	if name := c.global(root); name == "" || c.assigned[name] || c.Model.KindNamed(name) != nil {
		return ""
	}
	return syntax.Path(e)
}

// declare notes the actions, handlers and functions that kinds are given.
func (c *Checker) declare(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Call:
		if c.word(n.Func) == "wait" && len(n.Args) > 1 {
			c.Messages = append(c.Messages, literal(n.Args[1]))
		}
	case *syntax.Assign:
		for i, target := range n.Targets[:min(len(n.Targets), len(n.Values))] {
			if fn, ok := n.Values[i].(*syntax.Function); ok && c.global(target) == "setup" {
				c.callbacks[fn] = nil
			} else if ok && c.global(target) != "" {
				c.suspect(target, c.global(target), "setup", "migrate")
			} else if index, ok := target.(*syntax.Index); ok {
				c.declareMember(index, n.Values[i])
			}
		}
	}
	return true
}

func (c *Checker) declareMember(target *syntax.Index, value syntax.Expr) {
	owner, isHandler := target.Object, false
	if on, ok := owner.(*syntax.Index); ok && literal(on.Key) == "on" {
		owner, isHandler = on.Object, true
	}
	k, name := c.kindMeant(c.global(owner)), literal(target.Key)
	call, _ := value.(*syntax.Call)
	_, isFunction := value.(*syntax.Function)
	switch {
	case isHandler:
		c.suspect(target, name, c.Events...)
		c.Messages = append(c.Messages, name)
		c.callback(value, k)
	case k == nil:
	case name == "on":
		c.declareHandlers(value, k)
	case call != nil && c.definition(call) != nil:
		c.Actions[k], c.Members[k] = append(c.Actions[k], name), append(c.Members[k], name)
		c.declareStages(c.definition(call), k)
	case call != nil && c.Unfinished && name != "planner": // the script's own function may make an action
		c.Actions[k], c.Members[k] = append(c.Actions[k], name), append(c.Members[k], name)
	case k != c.Model.World() || isFunction:
		c.suspect(target, name, "planner")
		if c.Members[k] = append(c.Members[k], name); name == "planner" {
			c.planners[c.callback(value, k)] = true
		} else if fn, ok := value.(*syntax.Function); ok && len(fn.Params) > 0 && slices.Contains([]string{"me", "self"}, fn.Params[0].Name) {
			c.types[fn.Params[0]] = agentOf(k)
		}
	}
}

// suspect doubts a definition that nothing uses, and whose name is nearly one that
// the engine looks for.
func (c *Checker) suspect(at syntax.Node, name string, special ...string) {
	if best, near := problem.Nearest(name, special); near && !slices.Contains(special, name) && !c.assigned[best] && c.uses[name] < 2 {
		c.doubt(at, "nothing uses %q; did you mean %q?", name, best)
	}
}

// kindMeant finds a kind even if it is misspelt, so that one slip is one fault.
func (c *Checker) kindMeant(name string) *sim.Kind {
	if k := c.Model.KindNamed(name); k != nil || name == "" || c.assigned[name] || slices.Contains(c.Globals, name) {
		return k
	}
	best, _ := problem.Nearest(name, c.kindNames())
	return c.Model.KindNamed(best)
}

func (c *Checker) kindNames() (names []string) {
	for _, k := range c.Model.Kinds()[1:] {
		names = append(names, k.Name())
	}
	return names
}

// definition returns the table in action{…} or sequence{…}, even if the word is
// misspelt, or nil.
func (c *Checker) definition(call *syntax.Call) *syntax.Table {
	makers := []string{"action", "sequence"}
	name := c.word(call.Func)
	if _, near := problem.Nearest(name, makers); len(call.Args) != 1 || !near && !slices.Contains(makers, name) {
		return nil
	}
	table, _ := call.Args[0].(*syntax.Table)
	return table
}

func (c *Checker) declareStages(table *syntax.Table, k *sim.Kind) {
	for _, item := range table.Items {
		switch key := literal(item.Key); {
		case key == "on":
			c.declareHandlers(item.Value, k)
		case item.Key == nil && literal(item.Value) != "":
			c.labels = append(c.labels, literal(item.Value))
		case key == "next":
			c.planners[c.callback(item.Value, k)] = true
		default:
			if step, ok := item.Value.(*syntax.Table); ok && len(step.Items) > 0 {
				c.callback(step.Items[0].Value, k)
			}
			c.callback(item.Value, k)
		}
	}
}

func (c *Checker) declareHandlers(on syntax.Expr, k *sim.Kind) {
	if table, ok := on.(*syntax.Table); ok {
		for _, item := range table.Items {
			c.Messages = append(c.Messages, literal(item.Key))
			c.callback(item.Value, k)
		}
	}
}

// callback notes that the engine will call a function with an agent of a kind. A
// function with a name of its own may be called with others too.
func (c *Checker) callback(e syntax.Expr, k *sim.Kind) *syntax.Function {
	fn, _ := e.(*syntax.Function)
	if name, ok := e.(*syntax.Name); ok && name.Var != nil && !name.Var.Reassigned {
		fn, k = c.functions[name.Var], nil
	}
	if fn != nil {
		if c.callbacks[fn] = k; len(fn.Params) > 0 {
			c.types[fn.Params[0]] = agentOf(k)
		}
	}
	return fn
}
