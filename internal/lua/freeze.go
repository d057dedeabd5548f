package lua

import (
	"fmt"

	"github.com/folkwork/folkwork/internal/lua/syntax"
)

// An origin is how Freeze reached a table: a key of its parent, or with no
// parent the name of a variable.
type origin struct {
	parent *origin
	key    Value
}

// String spells the last few steps of the path, or "" if it has no name.
func (o *origin) String() string {
	path := ""
	for steps := 0; o.parent != nil; o, steps = o.parent, steps+1 {
		if steps == 6 {
			return "…" + path
		}
		if name, ok := o.key.AsString(); ok {
			path = fmt.Sprintf(".%.40s%s", name, path)
		} else {
			path = fmt.Sprintf("[%v]%s", o.key, path)
		}
	}
	root, ok := o.key.AsString()
	switch {
	case !ok:
		return ""
	case root == "_G" && path != "" && path[0] == '.':
		return path[1:]
	}
	return root + path
}

const whyFrozen = "read-only once the script has loaded; lasting state lives in fields"

func (t *Thread) frozenTable(tb *Table, key Value) {
	if name, ok := key.AsString(); ok && tb == t.program.globals {
		t.Errorf("cannot assign to global '%s': globals are %s, and a temporary needs 'local'", name, whyFrozen)
	}
	what := "this table"
	if path := tb.frozen.String(); path != "" {
		what = "table '" + path + "'"
	}
	t.Errorf("cannot change %s: tables made at the top level are %s", what, whyFrozen)
}

func (t *Thread) frozenVariable(name string) {
	t.Errorf("cannot assign to upvalue '%s': variables made at the top level are %s", name, whyFrozen)
}

// Freeze makes read-only the globals, the loaded modules, the extra roots and
// all that they reach. It then recompiles the functions among them, treating
// what is frozen as constant. The host must pass as roots whatever values of
// the script's it has kept.
func (p *Program) Freeze(extraRoots ...Value) {
	var f freezer
	f.reach(p.globals.Value(), nil, String("_G"))
	f.drain()
	for name, module := range p.modules.All() {
		f.reach(module, nil, name)
	}
	for _, root := range append(p.roots(), extraRoots...) {
		f.reach(root, nil, Value{})
	}
	f.drain()

	// A script can make any number of closures from one definition. Past the
	// allowance they keep their code, which checks for frozen values as it runs.
	allowance := 500_000
	compiled := map[*syntax.Function]bool{}
	for _, closure := range f.closures {
		chunk, definition := closure.Definition()
		if compiled[definition] {
			if allowance < 0 {
				continue
			}
			allowance -= definition.Tokens + inlineAllowance
		}
		compiled[definition] = true
		closure.code, closure.upvalues = p.compile(chunk, definition, closure.constants()), nil
	}
}

// constants binds a frozen closure's upvalues to their values.
func (f *Function) constants() bindings {
	constants := bindings{}
	for _, v := range f.site.function.Upvalues {
		b := f.site.variables[v]
		if b.home == inUpvalue {
			b.value = f.upvalues[b.index]
			if b.boxed {
				b.value = b.value.ref.(*cell).value
			}
		}
		constants[v] = binding{home: inConstant, value: b.value}
	}
	return constants
}

// A freezer searches breadth first, so that each table gets its shortest name.
type freezer struct {
	queue    []any
	closures []*Function
}

func (f *freezer) reach(v Value, parent *origin, key Value) {
	switch ref := v.ref.(type) {
	case *Table:
		if ref.frozen == nil {
			ref.frozen = &origin{parent, key}
			f.queue = append(f.queue, ref)
		}
	case *cell:
		if !ref.frozen {
			ref.frozen = true
			f.reach(ref.value, parent, key)
		}
	case *Function:
		// A native is left as it is, since programs may share it.
		if ref.native != nil {
			for _, state := range ref.upvalues {
				f.reach(state, nil, Value{})
			}
		} else if !ref.frozen {
			ref.frozen = true
			f.queue = append(f.queue, ref)
		}
	}
}

func (f *freezer) drain() {
	for ; len(f.queue) > 0; f.queue = f.queue[1:] {
		switch ref := f.queue[0].(type) {
		case *Table:
			for key, value := range ref.All() {
				f.reach(key, nil, Value{})
				f.reach(value, ref.frozen, key)
			}
			if ref.meta != nil {
				f.reach(ref.meta.Value(), nil, Value{})
			}
		case *Function:
			f.closures = append(f.closures, ref)
			for _, v := range ref.site.function.Upvalues {
				if b := ref.site.variables[v]; b.home == inUpvalue {
					f.reach(ref.upvalues[b.index], nil, String(v.Name))
				}
			}
		}
	}
}
