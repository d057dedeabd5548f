package lua

import (
	"fmt"
	"strconv"
	"strings"
)

// maxResults bounds what unpack and string.byte return.
const maxResults = 1 << 20

func (p *Program) openBase() {
	g := p.globals
	g.SetField("_G", g.Value())
	g.SetField("_VERSION", String("Lua 5.1"))
	g.define("assert", baseAssert)
	g.define("collectgarbage", func(*Thread, []Value) Value { return Number(0) })
	g.define("error", baseError)
	g.define("getmetatable", baseGetmetatable)
	g.define("ipairs", func(t *Thread, args []Value) Value {
		return t.Return(p.nextItem.Value(), t.CheckContainer(args, 0), Number(0))
	})
	g.define("next", baseNext)
	g.define("pairs", func(t *Thread, args []Value) Value {
		return t.Return(p.next.Value(), t.CheckContainer(args, 0), Value{})
	})
	g.define("pcall", basePcall)
	g.define("print", basePrint)
	g.define("rawequal", func(t *Thread, args []Value) Value {
		t.chargeText(t.CheckAny(args, 0))
		return Bool(args[0].Equal(t.CheckAny(args, 1)))
	})
	g.define("rawget", func(t *Thread, args []Value) Value {
		return t.rawGet(t.CheckContainer(args, 0), t.CheckAny(args, 1))
	})
	g.define("rawset", func(t *Thread, args []Value) Value {
		t.rawSet(t.CheckContainer(args, 0), t.CheckAny(args, 1), t.CheckAny(args, 2))
		return args[0]
	})
	g.define("require", require)
	g.define("select", baseSelect)
	g.define("setmetatable", baseSetmetatable)
	g.define("tonumber", baseTonumber)
	g.define("tostring", func(t *Thread, args []Value) Value { return t.tostring(t.CheckAny(args, 0)) })
	g.define("type", baseType)
	g.define("unpack", baseUnpack)
	g.define("xpcall", baseXpcall)
	p.next, _ = g.Field("next").AsFunction()
	p.nextItem, _ = NewFunction("ipairs", nextItem).AsFunction()
}

func baseAssert(t *Thread, args []Value) Value {
	if !t.CheckAny(args, 0).Truthy() {
		t.raise(t.site, t.OptString(args, 1, "assertion failed!"))
	}
	return t.Return(args...)
}

func baseError(t *Thread, args []Value) Value {
	v, level := Arg(args, 0), t.OptInt(args, 1, 1)
	if message, ok := t.toText(v); ok && level > 0 {
		t.Charge(min(level, len(t.frames)))
		t.raise(t.level(level), message)
	}
	if t.protected > 0 {
		t.throw(v)
	}
	message := fmt.Sprintf("the script raised an error that is a %s value", v.noun())
	if isText(v) || !t.metamethod(v, "__tostring").IsNil() {
		message = t.ToString(v)
	} else if tb, ok := v.AsTable(); ok && isText(tb.Field("message")) {
		message = tb.Field("message").String()
	}
	t.raise(nil, message)
	return Value{}
}

func basePcall(t *Thread, args []Value) Value {
	result, caught := t.protect(t.CheckAny(args, 0), args[1:])
	if caught != nil {
		return t.Return(Bool(false), caught.value)
	}
	return t.succeed(result)
}

func baseXpcall(t *Thread, args []Value) Value {
	handler := t.CheckAny(args, 1)
	result, caught := t.protect(args[0], nil)
	if caught == nil {
		return t.succeed(result)
	}
	if result, caught = t.protect(handler, []Value{caught.value}); caught != nil {
		result = String("error in error handling")
	}
	return t.Return(Bool(false), t.first(result))
}

// succeed returns true followed by a call's results.
func (t *Thread) succeed(result Value) Value {
	t.results = append(t.all(result), Value{})
	copy(t.results[1:], t.results)
	t.results[0] = Bool(true)
	t.Charge(20 + len(t.results))
	return Value{ref: several{}}
}

func baseGetmetatable(t *Thread, args []Value) Value {
	meta := t.metatable(t.CheckAny(args, 0))
	if meta == nil {
		return Value{}
	}
	if disguise := meta.Field("__metatable"); !disguise.IsNil() {
		return disguise
	}
	return meta.Value()
}

func baseSetmetatable(t *Thread, args []Value) Value {
	tb := t.CheckTable(args, 0)
	meta, ok := Arg(args, 1).AsTable()
	switch {
	case !ok && (len(args) < 2 || !args[1].IsNil()):
		t.ArgErrorf(1, "nil or table expected")
	case !t.metamethod(args[0], "__metatable").IsNil():
		t.Errorf("cannot change a protected metatable")
	case tb.frozen != nil:
		t.frozenTable(tb, Value{})
	}
	tb.meta = meta
	return args[0]
}

func baseNext(t *Thread, args []Value) Value {
	key, value := t.Next(t.CheckContainer(args, 0), Arg(args, 1))
	if key.IsNil() {
		return key
	}
	return t.Return(key, value)
}

func nextItem(t *Thread, args []Value) Value {
	key := integer(t.CheckInt(args, 1) + 1)
	if value := t.rawGet(t.CheckContainer(args, 0), key); !value.IsNil() {
		return t.Return(key, value)
	}
	return t.Return()
}

func basePrint(t *Thread, args []Value) Value {
	line := builder{t: t}
	for i, v := range args {
		if i > 0 {
			line.add("\t")
		}
		line.add(t.ToString(v))
	}
	t.Charge(1000 + line.Len())
	if print := t.program.options.Print; print != nil {
		print(t, line.String())
	}
	return t.Return()
}

func baseSelect(t *Thread, args []Value) Value {
	if s, _ := Arg(args, 0).AsString(); strings.HasPrefix(s, "#") {
		return integer(len(args) - 1)
	}
	i := t.CheckInt(args, 0)
	if i < 0 {
		i += len(args)
	}
	if i < 1 {
		t.ArgErrorf(0, "index out of range")
	}
	return t.Return(args[min(i, len(args)):]...)
}

func baseTonumber(t *Thread, args []Value) Value {
	base := t.OptInt(args, 1, 10)
	if base == 10 {
		if x, ok := t.toNumber(t.CheckAny(args, 0)); ok {
			return Number(x)
		}
		return Value{}
	}
	text := t.CheckString(args, 0)
	if base < 2 || base > 36 {
		t.ArgErrorf(1, "base out of range")
	}
	t.Charge(40 + 2*len(text))
	text = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "+")
	if base == 16 {
		text = strings.TrimPrefix(text, "0x")
	}
	digits, negative := strings.CutPrefix(text, "-")
	n, err := strconv.ParseUint(digits, base, 64)
	switch {
	case err != nil:
		return Value{}
	case negative:
		return Number(-float64(n))
	}
	return Number(float64(n))
}

// baseType spells out each name, because boxing a constant does not allocate.
func baseType(t *Thread, args []Value) Value {
	switch name := t.CheckAny(args, 0).TypeName(); name {
	case "nil":
		return Value{ref: "nil"}
	case "number":
		return Value{ref: "number"}
	case "boolean":
		return Value{ref: "boolean"}
	case "string":
		return Value{ref: "string"}
	case "table":
		return Value{ref: "table"}
	case "function":
		return Value{ref: "function"}
	default:
		return String(name)
	}
}

func baseUnpack(t *Thread, args []Value) Value {
	list := t.CheckContainer(args, 0)
	first, last := t.OptInt(args, 1, 1), t.lastOr(args, 2, list)
	if int64(last)-int64(first) >= maxResults {
		t.Errorf("too many results to unpack")
	}
	// Reading a handle may use t.results, so the values gather on the stack.
	at, n := t.top, max(last-first+1, 0)
	t.Charge(4 * n)
	t.reserve(at + n)
	t.top += n
	for i := range n {
		v := t.rawGet(list, integer(first+i))
		t.stack[at+i] = v
	}
	return t.Return(t.stack[at : at+n]...)
}

// lastOr returns an optional position, which by default is the list's length.
func (t *Thread) lastOr(args []Value, i int, list Value) int {
	if Arg(args, i).IsNil() {
		return t.Len(list)
	}
	return t.CheckInt(args, i)
}
