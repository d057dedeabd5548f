package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/row"
)

// A Field is a named value that every agent of a kind has.
//
// An agent's fields lie side by side, since an event touches many fields of few
// agents. Numbers, bools, choices and agents take a cell of eight bytes; the rest are boxed.
type Field struct {
	kind    *Kind
	name    string
	typ     Type
	initial Value
	cell    Form // of what its cell holds, or NoForm if it is boxed
	choices []Value
	column  row.Column // of a boxed field too, whose offset is among the boxes
	columnDoor
}

// Field declares a field of any type. If initial is nothing, new agents get the
// type's first value.
func (k *Kind) Field(name string, typ Type, initial Value) *Field {
	k.model.mustBeOpen()
	if k.extended || k.FieldNamed(name) != nil {
		panic(fmt.Sprintf("sim: field %s.%s is declared twice, or after those of a kind that extends it", k.name, name))
	}
	f := &Field{kind: k, name: name, typ: typ, column: row.Column{Counter: uint8(k.model.fields)}}
	f.columnDoor = peek.To(&f.column)
	k.model.fields++
	k.fields = append(k.fields, f)
	if typ.Form == NumberForm || typ.Form == BoolForm || typ.Form == AgentForm || typ.Choices != nil {
		for _, choice := range typ.Choices {
			f.choices = append(f.choices, ValueOf(choice))
		}
		f.cell, f.column.Offset = typ.Form, int32(len(k.cells))
		k.cells = append(k.cells, 0)
	} else {
		f.column.Offset = int32(len(k.boxes))
		k.boxes = append(k.boxes, f)
	}
	k.Default(f, initial)
	return f
}

// Default changes the value that new agents of k get in a field that k has
// declared or inherited.
func (k *Kind) Default(f *Field, initial Value) {
	k.model.mustBeOpen()
	k.inherit()
	if initial = must(f.typ.Conform(initial)); f.cell != NoForm {
		k.cells[f.column.Offset] = f.pack(initial)
		return
	}
	own := *f
	own.initial = initial
	k.boxes[f.column.Offset] = &own
}

// Fields returns k's fields, inherited ones first.
func (k *Kind) Fields() []*Field {
	k.inherit()
	return slices.Clone(k.fields)
}

// FieldNamed returns k's field with that name, or nil.
func (k *Kind) FieldNamed(name string) *Field {
	k.inherit()
	return named(k.fields, name, (*Field).Name)
}

// Name returns the name that f was declared with.
func (f *Field) Name() string { return f.name }

// Type returns what f holds. The caller must not change it.
func (f *Field) Type() *Type { return &f.typ }

// Get reads f. A table that it returns is live.
func (f *Field) Get(a Agent) Value {
	if f.lacks(a) {
		panic(fieldError{f, a})
	}
	switch f.cell {
	case NumberForm:
		return Number(a.rec.Cells[f.column.Offset])
	case AgentForm:
		return RefField{f}.Get(a).Value()
	case StringForm:
		return f.choices[int(a.rec.Cells[f.column.Offset])]
	case BoolForm:
		return Value{ref: a.rec.Cells[f.column.Offset] != 0}
	}
	return a.rec.world.boxes[a.rec.boxes+f.column.Offset]
}

// Set stores a copy of v, unless v does not have f's type.
func (f *Field) Set(a Agent, v Value) error {
	if f.lacks(a) {
		panic(fieldError{f, a})
	}
	v, err := f.typ.conform(v, 0)
	switch a.rec.world.rows.Writes[f.column.Counter]++; {
	case err != nil:
		return fmt.Errorf("%s.%s: %w", a.rec.kind.name, f.name, err)
	case f.cell == NoForm:
		a.rec.world.boxes[a.rec.boxes+f.column.Offset] = v
	default:
		a.rec.Cells[f.column.Offset] = f.pack(v)
	}
	return nil
}

// pack makes a cell of a value. An agent's cell has the bits of its handle.
func (f *Field) pack(v Value) float64 {
	switch {
	case f.choices != nil:
		return float64(slices.Index(f.typ.Choices, v.Text()))
	case v.Form() == AgentForm:
		return math.Float64frombits(v.Agent().Handle())
	case v.Bool():
		return 1
	}
	return v.n
}

// lacks reports whether a is not a living agent with the field. It and its
// callers are written to be inlined.
func (f *Field) lacks(a Agent) bool {
	return a.rec == nil || a.rec.ID != a.id() || a.rec.Rank-f.column.First > f.column.Span
}

// Has reports whether a is alive and has the field.
func (a Agent) Has(f *Field) bool { return !f.lacks(a) }

type fieldError struct {
	field *Field
	agent Agent
}

func (e fieldError) Error() string {
	if !e.agent.Alive() {
		return fmt.Sprintf("cannot use the field %q of %s", e.field.name, e.agent.absence())
	}
	return fmt.Sprintf("%s has no field %q; that belongs to %s", e.agent, e.field.name, e.field.kind.name)
}

// A NumberField is a field that holds a number.
type NumberField struct{ *Field }

// Number declares a field that holds a number.
func (k *Kind) Number(name string, initial float64) NumberField {
	return NumberField{k.Field(name, Type{Form: NumberForm}, Number(initial))}
}

// Get reads the field.
func (f NumberField) Get(a Agent) float64 {
	if f.lacks(a) {
		panic(fieldError{f.Field, a})
	}
	return a.rec.Cells[f.column.Offset]
}

// Set writes the field.
func (f NumberField) Set(a Agent, x float64) {
	if f.lacks(a) {
		panic(fieldError{f.Field, a})
	}
	a.rec.Cells[f.column.Offset] = x
	a.rec.world.rows.Writes[f.column.Counter]++
}

// A RefField is a field that holds an agent, or the zero Agent.
type RefField struct{ *Field }

// Ref declares a field that holds an agent.
func (k *Kind) Ref(name string) RefField {
	return RefField{k.Field(name, Type{Form: AgentForm}, Value{})}
}

// Get reads the field. The agent may have been removed since it was stored.
func (f RefField) Get(a Agent) Agent {
	if f.lacks(a) {
		panic(fieldError{f.Field, a})
	}
	return a.rec.world.Agent(math.Float64bits(a.rec.Cells[f.column.Offset]))
}

// Set writes the field.
func (f RefField) Set(a, to Agent) {
	if f.lacks(a) {
		panic(fieldError{f.Field, a})
	}
	a.rec.Cells[f.column.Offset] = math.Float64frombits(to.handle)
	a.rec.world.rows.Writes[f.column.Counter]++
}

// A ChoiceField is a field whose type has Choices.
type ChoiceField struct{ *Field }

// Get returns the place of the field's value among the choices.
func (f ChoiceField) Get(a Agent) int { return int(NumberField(f).Get(a)) }

// Writes returns a number that changes whenever any agent's f is set, and perhaps at other
// times. It tells a cache when to start again.
func (w *World) Writes(f *Field) uint64 { return w.rows.Writes[f.column.Counter] }
