package lua

import (
	"math"
	"strings"

	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/internal/lua/syntax"
)

// This file has the operators in full. Compiled code handles the usual
// operands itself, and comes here for the rest.

func modulo(x, y float64) float64 { return x - float64(math.Floor(x/y)*y) }

// calculate applies an arithmetic operator, and names its metamethod.
func calculate(op syntax.Op, x, y float64) (result float64, metamethod string) {
	switch op {
	case "+":
		return x + y, "__add"
	case "-":
		return x - y, "__sub"
	case "*":
		return x * y, "__mul"
	case "/":
		return x / y, "__div"
	case "%":
		return modulo(x, y), "__mod"
	}
	return fmath.Pow(x, y), "__pow"
}

// eitherMetamethod returns a's metamethod, or failing that b's.
func (t *Thread) eitherMetamethod(a, b Value, name string) Value {
	if method := t.metamethod(a, name); !method.IsNil() {
		return method
	}
	return t.metamethod(b, name)
}

func (t *Thread) arithmetic(s *site, a, b Value) Value {
	t.site = s
	node := s.node.(*syntax.Binary)
	x, leftOK := t.toNumber(a)
	y, rightOK := t.toNumber(b)
	result, name := calculate(node.Op, x, y)
	if leftOK && rightOK {
		return Number(result)
	}
	method := t.eitherMetamethod(a, b, name)
	if method.IsNil() && leftOK {
		t.operandError("perform arithmetic on", b, node.Right)
	} else if method.IsNil() {
		t.operandError("perform arithmetic on", a, node.Left)
	}
	return t.Call(method, a, b)
}

func (t *Thread) negate(s *site, v Value) Value {
	t.site = s
	if x, ok := t.toNumber(v); ok {
		return Number(-x)
	}
	method := t.metamethod(v, "__unm")
	if method.IsNil() {
		t.operandError("perform arithmetic on", v, s.node.(*syntax.Unary).Operand)
	}
	return t.Call(method, v, v)
}

// compareBy calls a comparison metamethod, if a and b have the same one.
func (t *Thread) compareBy(name string, a, b Value) (result, ok bool) {
	method := t.metamethod(a, name)
	if method.IsNil() || !method.Equal(t.metamethod(b, name)) {
		return false, false
	}
	return t.Call(method, a, b).Truthy(), true
}

func (t *Thread) equal(s *site, a, b Value) bool {
	switch x := a.ref.(type) {
	case string:
		y, ok := b.ref.(string)
		t.steps -= int64(min(len(x), len(y)) / bytesPerStep)
		return ok && x == y
	case *Table:
		y, ok := b.ref.(*Table)
		if !ok || x == y || x.meta == nil {
			return x == y
		}
		t.site = s
		result, _ := t.compareBy("__eq", a, b)
		return result
	}
	return a.Equal(b)
}

// less is a < b, or a <= b.
func (t *Thread) less(a, b Value, orEqual bool) bool {
	if a.isNumber() && b.isNumber() {
		return a.n < b.n || orEqual && a.n == b.n
	}
	if x, ok := a.ref.(string); ok {
		if y, ok := b.ref.(string); ok {
			t.Charge(callSteps + min(len(x), len(y))/bytesPerStep)
			return x < y || orEqual && x == y
		}
	}
	if a.noun() != b.noun() {
		t.Errorf("attempt to compare %s with %s", a.noun(), b.noun())
	}
	if orEqual {
		if result, ok := t.compareBy("__le", a, b); ok {
			return result
		}
		a, b = b, a
	}
	result, ok := t.compareBy("__lt", a, b)
	if !ok {
		t.Errorf("attempt to compare two %s values", a.noun())
	}
	return result != orEqual
}

// order is the comparison at s, for any operands.
func (t *Thread) order(s *site, a, b Value) bool {
	t.site = s
	node := s.node.(*syntax.Binary)
	left, right := node.Left, node.Right
	if node.Op[0] == '>' {
		a, b, left, right = b, a, right, left
	}
	if a.IsNil() != b.IsNil() && t.protected == 0 {
		if b.IsNil() {
			left = right
		}
		if name := t.describe(left); name != "" {
			t.Errorf("attempt to compare %s with %s: %s is nil%s", a.noun(), b.noun(), name, t.advise(left))
		}
	}
	return t.less(a, b, len(node.Op) == 2)
}

// concatenate joins the values at stack[at:], which are the operands of a chain
// of ".." whose operators are at sites. It works from the right, as Lua does.
func (t *Thread) concatenate(at int, sites []*site) Value {
	for last := len(sites); last > 0; {
		values := t.stack[at : at+last+1]
		first := last + 1
		for first > 0 && isText(values[first-1]) {
			first--
		}
		var joined Value
		if t.site = sites[last-1]; first < last {
			joined = t.join(values[first:])
		} else {
			first = last - 1
			joined = t.concatenateBy(values[first], values[last])
		}
		t.stack[at+first], last = joined, first
	}
	return t.stack[at]
}

func isText(v Value) bool {
	_, ok := v.ref.(string)
	return ok || v.isNumber()
}

func (t *Thread) concatenateBy(a, b Value) Value {
	node := t.site.node.(*syntax.Binary)
	method := t.eitherMetamethod(a, b, "__concat")
	if method.IsNil() && isText(a) {
		t.operandError("concatenate", b, node.Right)
	} else if method.IsNil() {
		t.operandError("concatenate", a, node.Left)
	}
	return t.Call(method, a, b)
}

// join concatenates strings and numbers. A loop of s = s .. x takes linear
// time, because a long result keeps room to grow.
func (t *Thread) join(values []Value) Value {
	const long = 256
	var size int64
	for _, v := range values {
		if s, ok := v.ref.(string); ok {
			size += int64(len(s))
		} else {
			size += int64(maxNumeral)
			t.steps -= formatSteps
		}
	}
	head, _ := values[0].AsString()
	if len(head) < long {
		var b strings.Builder
		t.allocate(stringBytes + size)
		b.Grow(int(size))
		return writeAll(&b, values)
	}
	extra := size - int64(len(head))
	if extra > t.room || identity(head) != identity(t.growing.String()) {
		t.allocate(size + size/8)
		t.growing, t.room = strings.Builder{}, extra+size/8
		t.growing.Grow(int(size + size/8))
		t.growing.WriteString(head)
	}
	t.room -= extra
	t.Allocate(stringBytes)
	return writeAll(&t.growing, values[1:])
}

func writeAll(b *strings.Builder, values []Value) Value {
	for _, v := range values {
		if s, ok := v.ref.(string); ok {
			b.WriteString(s)
		} else {
			var numeral [maxNumeral]byte
			b.Write(appendNumber(numeral[:0], v.n))
		}
	}
	return String(b.String())
}

// ToString is tostring.
func (t *Thread) ToString(v Value) string {
	s, ok := t.toText(t.tostring(v))
	if !ok {
		t.Errorf("'__tostring' must return a string")
	}
	return s
}

func (t *Thread) tostring(v Value) Value {
	if method := t.metamethod(v, "__tostring"); !method.IsNil() {
		return t.Call(method, v)
	}
	switch ref := v.ref.(type) {
	case string:
		return v
	case *Class:
		if ref.String != nil {
			return t.NewString(ref.String(t, v))
		}
	}
	t.Charge(formatSteps)
	return t.NewString(v.String())
}
