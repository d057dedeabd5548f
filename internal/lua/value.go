package lua

import (
	"math"
	"strconv"

	"github.com/folkwork/folkwork/internal/lua/syntax"
)

// A Value is any Lua value. The zero Value is nil.
type Value struct {
	n   float64 // a number, or the bits of a handle
	ref any     // nil, number, bool, string, *Table, *Function or *Class
}

type (
	// number marks a Value as a number.
	number struct{}
	// several stands for the results held in Thread.results.
	several struct{}
	// tailCall stands for the call waiting in Thread.tail.
	tailCall struct{}
)

// Number makes a number.
func Number(x float64) Value { return Value{x, number{}} }

// Bool makes true or false.
func Bool(b bool) Value { return Value{ref: b} }

// String makes a string.
func String(s string) Value { return Value{ref: s} }

// BoxedString makes a string without allocating, from an any that holds one.
func BoxedString(s any) Value {
	_ = s.(string)
	return Value{ref: s}
}

// Handle makes a reference to something of the host's. Handles are equal when
// their classes and bits are. The bits must not spell a NaN.
func Handle(class *Class, bits uint64) Value { return Value{math.Float64frombits(bits), class} }

func integer(i int) Value { return Number(float64(i)) }

// IsNil reports whether v is nil.
func (v Value) IsNil() bool { return v.ref == nil }

// Truthy reports whether v is neither nil nor false.
func (v Value) Truthy() bool {
	if b, ok := v.ref.(bool); ok {
		return b
	}
	return v.ref != nil
}

func (v Value) isNumber() bool {
	_, ok := v.ref.(number)
	return ok
}

func (v Value) isSeveral() bool {
	_, ok := v.ref.(several)
	return ok
}

// AsNumber returns v if it is a number. It does not convert strings.
func (v Value) AsNumber() (float64, bool) { return v.n, v.isNumber() }

// AsBool returns v if it is true or false.
func (v Value) AsBool() (value, ok bool) {
	value, ok = v.ref.(bool)
	return value, ok
}

// AsString returns v if it is a string. It does not convert numbers.
func (v Value) AsString() (string, bool) {
	s, ok := v.ref.(string)
	return s, ok
}

// AsBoxedString is AsString for a caller that would otherwise allocate to
// store the string in an any.
func (v Value) AsBoxedString() (any, bool) {
	if _, ok := v.ref.(string); ok {
		return v.ref, true
	}
	return nil, false
}

// AsTable returns v if it is a table.
func (v Value) AsTable() (*Table, bool) {
	table, ok := v.ref.(*Table)
	return table, ok
}

// AsFunction returns v if it is a function.
func (v Value) AsFunction() (*Function, bool) {
	f, ok := v.ref.(*Function)
	return f, ok
}

// HandleOf returns the bits of v, if it is a handle of that class.
func (v Value) HandleOf(class *Class) (uint64, bool) {
	return math.Float64bits(v.n), v.ref == any(class)
}

// AsHandle returns the class and bits of a handle. For any other value the
// class is nil.
func (v Value) AsHandle() (*Class, uint64) {
	class, _ := v.ref.(*Class)
	return class, math.Float64bits(v.n)
}

// TypeName is what type(v) returns.
func (v Value) TypeName() string {
	switch ref := v.ref.(type) {
	case nil:
		return "nil"
	case number:
		return "number"
	case bool:
		return "boolean"
	case string:
		return "string"
	case *Table:
		return "table"
	case *Class:
		if ref.Type == "" {
			return "userdata"
		}
		return ref.Type
	}
	return "function"
}

// noun is TypeName for errors, where a handle goes by the name of its class.
func (v Value) noun() string {
	if class, ok := v.ref.(*Class); ok {
		return class.Name
	}
	return v.TypeName()
}

// Equal is rawequal.
func (v Value) Equal(w Value) bool {
	if v.isNumber() {
		return w.isNumber() && v.n == w.n
	}
	return math.Float64bits(v.n) == math.Float64bits(w.n) && v.ref == w.ref
}

// String is tostring without metamethods or the help of a class.
func (v Value) String() string {
	switch ref := v.ref.(type) {
	case number:
		return FormatNumber(v.n)
	case bool:
		return strconv.FormatBool(ref)
	case string:
		return ref
	}
	return v.noun()
}

// position returns v if it is a whole number that could index a list, or 0.
func (v Value) position() int {
	if v.isNumber() && v.n >= 1 && v.n < math.MaxInt32 {
		if i := int(v.n); float64(i) == v.n {
			return i
		}
	}
	return 0
}

// FormatNumber writes x as Lua does, with C's %.14g. Every NaN is "nan".
func FormatNumber(x float64) string {
	var buffer [maxNumeral]byte
	return string(appendNumber(buffer[:0], x))
}

const maxNumeral = len("-1.2345678901234e+308")

func appendNumber(b []byte, x float64) []byte {
	switch {
	case x != 0 && math.Abs(x) < 1e14 && x == math.Floor(x):
		return strconv.AppendInt(b, int64(x), 10)
	case math.IsNaN(x):
		return append(b, "nan"...)
	case math.IsInf(x, 1):
		return append(b, "inf"...)
	case math.IsInf(x, -1):
		return append(b, "-inf"...)
	}
	return strconv.AppendFloat(b, x, 'g', 14, 64)
}

// toNumber converts as arithmetic does: a number, or a string that spells one.
func (t *Thread) toNumber(v Value) (float64, bool) {
	if s, ok := v.ref.(string); ok {
		t.Charge(40 + 2*len(s))
		return syntax.ParseNumber(s)
	}
	return v.AsNumber()
}

// toText converts as concatenation does: a string, or a number.
func (t *Thread) toText(v Value) (string, bool) {
	if v.isNumber() {
		t.Charge(formatSteps)
		return FormatNumber(v.n), true
	}
	return v.AsString()
}

// truncate converts any float to an integer, the same way on every CPU.
func truncate(x float64) int {
	if math.IsNaN(x) {
		return 0
	}
	const limit = math.MaxInt32 - 1
	return int(max(min(x, limit), -limit))
}
