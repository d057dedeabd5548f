package lua

import "github.com/folkwork/folkwork/internal/lua/syntax"

// An access is object[key] with its parts compiled, to be read or assigned to.
type access struct {
	site        *site
	node        syntax.Expr // the object's, for errors
	object, key operand
}

func (c *compiler) access(e *syntax.Index) access {
	return access{c.site(e), e.Object, c.value(e.Object), c.value(e.Key)}
}

func (c *compiler) global(e *syntax.Name) access {
	return access{c.site(e), nil, constant(c.program.globals.Value()), constant(String(e.Name))}
}

// fold returns the value of an access that can never change.
func (a access) fold() (Value, bool) {
	if a.object.home != inConstant || a.key.home != inConstant {
		return Value{}, false
	}
	switch ref := a.object.value.ref.(type) {
	case *Table:
		if ref.frozen != nil {
			v := ref.Get(a.key.value)
			return v, !v.IsNil() || ref.meta == nil
		}
	case *Class:
		if ref.Constant != nil {
			return ref.Constant(a.object.value, a.key.value)
		}
	}
	return Value{}, false
}

// A field is an access whose key is a constant string.
type field struct {
	site *site
	node syntax.Expr
	key  Value
	name name
	// These are the host's shortcuts for handles, or nil.
	get  func(*Thread, Value) Value
	set  func(*Thread, Value, Value)
	cell Column
}

// field returns nil if the key is anything else.
func (c *compiler) field(a access) *field {
	text, ok := a.key.value.AsString()
	if !ok {
		return nil
	}
	c.weight += 2 + len(text)/bytesPerStep
	f := &field{site: a.site, node: a.node, key: a.key.value, name: newName(text)}
	if _, isTable := a.object.value.AsTable(); !isTable && c.program.options.Field != nil {
		f.get, f.set = c.program.options.Field(text)
	}
	if find := c.program.options.Column; find != nil {
		f.cell = find(text)
	}
	return f
}

func (f *field) read(t *Thread, object Value) Value {
	tb, ok := object.ref.(*Table)
	if !ok {
		if t.site = f.site; f.get != nil && isHandle(object) {
			return f.get(t, object)
		}
		return t.index(object, f.key, f.node)
	}
	if v := tb.valueAt(tb.findName(&f.name)); !v.IsNil() || tb.meta == nil {
		return v
	}
	// Most methods are in the object's own class.
	t.steps -= callSteps
	if class, ok := tb.meta.valueAt(tb.meta.findName(&indexName)).AsTable(); ok {
		if v := class.valueAt(class.findName(&f.name)); !v.IsNil() {
			return v
		}
	}
	t.site = f.site
	return t.inherit(object, f.key, f.node)
}

func (f *field) write(t *Thread, object, value Value) {
	if f.set != nil && isHandle(object) {
		t.site = f.site
		f.set(t, object, value)
		return
	}
	if tb, ok := object.ref.(*Table); ok && tb.frozen == nil && !value.IsNil() {
		if i := tb.findName(&f.name); !tb.valueAt(i).IsNil() {
			tb.entries[i].value = value
			return
		}
	}
	t.site = f.site
	t.setIndex(object, f.key, value, f.node)
}

func isHandle(v Value) bool {
	_, ok := v.ref.(*Class)
	return ok
}

func (c *compiler) index(a access) operand {
	if v, ok := a.fold(); ok {
		return constant(v)
	}
	c.weight += 2
	if f := c.field(a); f != nil {
		o := operand{eval: f.reader(a.object), field: f, object: &a.object}
		if f.cell.Values != nil && a.object.home == inRegister {
			return o.foresee(&cases{f.cell, a.object.register, f.cell.Values})
		}
		return o.foresee(a.cases())
	}
	s, node, object, key := a.site, a.node, a.object.eval, a.key.eval
	return compute(func(t *Thread) Value {
		o, k := object(t), key(t)
		if tb, ok := o.ref.(*Table); ok {
			if i := uint(k.position() - 1); i < uint(len(tb.list)) && !tb.list[i].IsNil() {
				return tb.list[i]
			} else if text, ok := k.ref.(string); ok && len(text) < bytesPerStep {
				if v := tb.valueAt(tb.findString(text)); !v.IsNil() {
					t.steps -= lookUpSteps
					return v
				}
			}
		}
		t.site = s
		t.steps -= lookUpSteps
		return t.index(o, k, node)
	}).foresee(a.cases())
}

func (f *field) reader(object operand) expr {
	if f.cell.Column != nil && f.cell.Values == nil {
		return f.readerOfCell(object)
	}
	eval, r := object.eval, object.register
	if object.home == inRegister {
		return func(t *Thread) Value {
			o := t.stack[t.base+r]
			if f.get == nil || !isHandle(o) {
				return f.read(t, o)
			}
			t.site = f.site
			return f.get(t, o)
		}
	}
	return func(t *Thread) Value { return f.read(t, eval(t)) }
}

func (f *field) writer(target, assigned operand) stmt {
	if write := f.writerOfCell(target, assigned); write != nil {
		return write
	}
	object, value := new(target.source()), assigned.eval
	return func(t *Thread) (Value, flow) {
		f.write(t, object.get(t), value(t))
		return Value{}, onward
	}
}

func (c *compiler) setIndex(a access, assigned operand) stmt {
	c.weight += 3
	if f := c.field(a); f != nil {
		return f.writer(a.object, assigned)
	}
	s, node, object, key, value := a.site, a.node, a.object.eval, a.key.eval, assigned.eval
	return func(t *Thread) (Value, flow) {
		o, k, v := object(t), key(t), value(t)
		if tb, ok := o.ref.(*Table); ok && tb.frozen == nil && !v.IsNil() {
			if i := uint(k.position() - 1); i < uint(len(tb.list)) && !tb.list[i].IsNil() {
				tb.list[i] = v
				return Value{}, onward
			}
		}
		t.site = s
		t.steps -= lookUpSteps
		t.setIndex(o, k, v, node)
		return Value{}, onward
	}
}
