package sim

import (
	"fmt"
	"math"
	"strconv"
)

// A Value is what fields, messages and arguments hold: nothing, a bool, a
// number, text, an agent or a [Table]. The zero Value is nothing.
type Value struct {
	n   float64
	ref any // nil, bool, number, string, *agent (n has the bits of its handle) or *Table
}

type number struct{}

// Number makes a Value of x.
func Number(x float64) Value { return Value{x, number{}} }

// ValueOf makes a Value of nil, a bool, an int, a float64, a string, an [Agent],
// a [*Table] or a Value. It panics on anything else.
func ValueOf(x any) Value {
	switch v := x.(type) {
	case nil, bool, string, *Table:
		return Value{ref: x}
	case float64:
		return Number(v)
	case int:
		return Number(float64(v))
	case Agent:
		return v.Value()
	case Value:
		return v
	}
	panic(fmt.Errorf("a %T cannot be stored in a world", x))
}

// Form says which of NoForm, BoolForm, NumberForm, StringForm, AgentForm,
// ListForm, RecordForm and MapForm v has.
func (v Value) Form() Form {
	if _, ok := v.ref.(number); ok {
		return NumberForm
	}
	return v.otherForm()
}

func (v Value) otherForm() Form {
	if _, ok := v.ref.(*agent); ok {
		return AgentForm
	} else if t, ok := v.ref.(*Table); ok {
		return t.form
	} else if _, ok := v.ref.(string); ok {
		return StringForm
	} else if v.ref != nil {
		return BoolForm
	}
	return NoForm
}

// Number returns v's number, or 0.
func (v Value) Number() float64 {
	if _, ok := v.ref.(number); ok {
		return v.n
	}
	return 0
}

// Equal is ==, and quicker for numbers. A table equals only itself.
func (v Value) Equal(other Value) bool {
	_, mine := v.ref.(number)
	_, theirs := other.ref.(number)
	return v.n == other.n && (mine && theirs || v.ref == other.ref)
}

// Bool reports whether v is true.
func (v Value) Bool() bool { b, _ := v.ref.(bool); return b }

// Text returns v's text, or "".
func (v Value) Text() string { s, _ := v.ref.(string); return s }

// Table returns v's table, or nil.
func (v Value) Table() *Table { t, _ := v.ref.(*Table); return t }

// Agent returns v's agent, or the zero Agent.
func (v Value) Agent() Agent {
	if rec, ok := v.ref.(*agent); ok {
		return Agent{rec, math.Float64bits(v.n)}
	}
	return Agent{}
}

// Any is the reverse of [ValueOf]. Numbers come back as float64.
func (v Value) Any() any {
	switch v.ref.(type) {
	case number:
		return v.n
	case *agent:
		return v.Agent()
	}
	return v.ref
}

// String writes v for a person to read.
func (v Value) String() string {
	switch ref := v.ref.(type) {
	case nil:
		return "nil"
	case number:
		return strconv.FormatFloat(v.n, 'g', 14, 64)
	case string:
		return strconv.Quote(ref)
	}
	return fmt.Sprint(v.Any())
}

// describe names v in an error, briefly.
func (v Value) describe() string {
	if t := v.Table(); t != nil {
		return "a " + t.form.String()
	} else if s := v.Text(); len(s) > 40 {
		return fmt.Sprintf("%.40q…", s)
	}
	return v.String()
}

// Copies returns values that share no table with the originals.
func Copies(values []Value) []Value { return appendCopies(nil, values) }

// appendCopies appends values to dst so that they share no table with the originals.
func appendCopies(dst, values []Value) []Value {
	for _, v := range values {
		if _, isTable := v.ref.(*Table); isTable {
			v = must((*Type)(nil).conform(v, 0))
		}
		dst = append(dst, v)
	}
	return dst
}
