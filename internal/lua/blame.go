package lua

import (
	"fmt"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
)

// Absent says why a global of standard Lua is missing here, or returns "" for
// any other name.
func Absent(name string) string {
	switch name {
	case "coroutine":
		return "there are no coroutines, because a run must be able to be saved at any moment"
	case "io":
		return "there is no io library, because a run must not depend on the machine; print still works"
	case "os":
		return "there is no os library, because a run must not depend on the machine or its clock"
	case "debug":
		return "there is no debug library; every error already comes with a call stack"
	case "load", "loadstring", "loadfile", "dofile":
		return "scripts cannot load code as they run; use require at the top of the script"
	case "setfenv", "getfenv":
		return "all functions share one table of globals, _G"
	case "module", "package":
		return "a module is a file that returns a table, and require loads it"
	case "arg":
		return "there is no arg table; write {...} to gather a function's extra arguments"
	case "newproxy", "gcinfo":
		return "scripts cannot observe the garbage collector"
	}
	return ""
}

// operandError raises "attempt to call global 'f' (a nil value)" and the like.
// The operand's node may be nil; if not, it is part of the current site.
func (t *Thread) operandError(action string, v Value, node syntax.Expr) {
	for paren, ok := node.(*syntax.Paren); ok; paren, ok = node.(*syntax.Paren) {
		node = paren.Inner
	}
	noun := "a " + v.noun()
	if strings.ContainsAny(noun[2:min(3, len(noun))], "aeio") {
		noun = "an " + v.noun()
	}
	name := t.describe(node)
	if name == "" {
		t.Errorf("attempt to %s %s value", action, noun)
	}
	advice := ""
	if v.IsNil() {
		advice = t.advise(node)
	}
	t.Errorf("attempt to %s %s (%s value)%s", action, name, noun, advice)
}

// describe names the variable that an expression reads, or returns "".
func (t *Thread) describe(node syntax.Expr) string {
	switch node := node.(type) {
	case *syntax.Name:
		switch {
		case node.Var == nil:
			return "global '" + node.Name + "'"
		case node.Var.Owner == t.site.function:
			return "local '" + node.Name + "'"
		}
		return "upvalue '" + node.Name + "'"
	case *syntax.Index:
		key, ok := node.Key.(*syntax.String)
		if !ok {
			return "field '?'"
		}
		if call, ok := t.site.node.(*syntax.Call); ok && call.Method == key {
			return "method '" + key.Value + "'"
		}
		return "field '" + key.Value + "'"
	}
	return ""
}

// advise guesses why an expression is nil. Only people need a likely name, so
// an error that a pcall will catch goes without.
func (t *Thread) advise(node syntax.Expr) string {
	var name string
	var known []string
	switch node := node.(type) {
	case *syntax.Name:
		if node.Var != nil {
			return ""
		}
		if why := Absent(node.Name); why != "" {
			return ": " + why
		}
		if t.protected > 0 {
			return ""
		}
		for _, v := range declaredIn(t.site.function.Params, t.site.function.Body, t.site.chunk.Main.Body) {
			if v.Name == node.Name && v.Line > node.Line {
				return fmt.Sprintf("; the local '%s' is not declared until line %d", v.Name, v.Line)
			}
			known = append(known, v.Name)
		}
		name, known = node.Name, append(known, t.fieldNames(t.program.globals.Value())...)
	case *syntax.Index:
		if syntax.Path(node) == "table.unpack" && t.protected == 0 {
			return "; in Lua 5.1 it is just unpack"
		}
		if key, ok := node.Key.(*syntax.String); ok && t.protected == 0 {
			name, known = key.Value, t.fieldNames(t.peek(node.Object))
		}
	}
	if likely, ok := problem.Nearest(name, known); ok {
		return fmt.Sprintf("; did you mean %q?", likely)
	}
	return ""
}

// declaredIn adds to vars the locals that the blocks themselves declare.
func declaredIn(vars []*syntax.Variable, blocks ...[]syntax.Stmt) []*syntax.Variable {
	vars = slices.Clone(vars)
	for _, s := range slices.Concat(blocks...) {
		switch s := s.(type) {
		case *syntax.Local:
			vars = append(vars, s.Vars...)
		case *syntax.LocalFunction:
			vars = append(vars, s.Var)
		}
	}
	return vars
}

// peek evaluates a name or a chain of fields without side effects, or gives nil.
func (t *Thread) peek(node syntax.Expr) Value {
	switch node := node.(type) {
	case *syntax.Name:
		if node.Var == nil {
			return t.program.globals.Field(node.Name)
		}
		return t.site.variables[node.Var].operand().eval(t)
	case *syntax.Index:
		key, named := node.Key.(*syntax.String)
		if tb, ok := t.peek(node.Object).AsTable(); ok && named {
			return tb.Field(key.Value)
		}
	}
	return Value{}
}

// fieldNames lists the names that indexing v would find, inherited ones included.
func (t *Thread) fieldNames(v Value) []string {
	var names []string
	for range 10 {
		if tb, ok := v.AsTable(); ok {
			for key := range tb.All() {
				if name, ok := key.AsString(); ok && len(name) < 100 {
					names = append(names, name)
				}
			}
		}
		v = t.metamethod(v, "__index")
	}
	return names
}
