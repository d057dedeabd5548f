package lua

import (
	"runtime"

	"github.com/folkwork/folkwork/internal/lua/syntax"
)

// Call calls fn and returns its first result. An error is a panic with an *Error.
func (t *Thread) Call(fn Value, args ...Value) Value { return t.first(t.invoke(fn, args)) }

// Call1 is Call with one argument. It is much quicker when the thread is idle
// and fn is a Lua function with at most one parameter.
func (t *Thread) Call1(fn, arg Value) Value {
	f, ok := fn.ref.(*Function)
	if !ok || !f.light || t.top != 0 || t.steps < f.weight {
		return t.Call(fn, arg)
	}
	c, stack := f.code, t.stack[:2]
	if f.upvalues != nil {
		stack[0] = fn
	}
	stack[1] = arg
	t.steps -= c.weight
	t.base, t.top = 1, 1+c.size
	v := c.body(t)
	if _, ok := v.ref.(tailCall); ok {
		v = t.tailCalls(0)
	}
	return t.leaveIdle(v)
}

// Call2 is Call1 for two arguments.
func (t *Thread) Call2(fn, a, b Value) Value {
	f, ok := fn.ref.(*Function)
	if !ok || f.native != nil || t.top != 0 {
		return t.Call(fn, a, b)
	}
	c := f.code
	if c.vararg || c.params > 2 || c.size >= initialStack || t.steps < c.weight {
		return t.Call(fn, a, b)
	}
	stack := t.stack[:3]
	stack[0], stack[1], stack[2] = fn, a, b
	t.steps -= c.weight
	t.base, t.top = 1, 1+c.size
	v := c.body(t)
	if _, ok := v.ref.(tailCall); ok {
		v = t.tailCalls(0)
	}
	return t.leaveIdle(v)
}

// leaveIdle ends a call whose arguments were at the bottom of the stack.
func (t *Thread) leaveIdle(v Value) Value {
	t.top, t.site = 0, nil
	return t.first(v)
}

// CallAll is Call returning every result. They are valid until the next call.
func (t *Thread) CallAll(fn Value, args ...Value) []Value { return t.all(t.invoke(fn, args)) }

// Return lets a native return any number of results: return t.Return(a, b).
func (t *Thread) Return(results ...Value) Value {
	t.results = append(t.results[:0], results...)
	return Value{ref: several{}}
}

// Return2 is a quicker Return for two results.
func (t *Thread) Return2(a, b Value) Value {
	t.results = t.results[:2]
	t.results[0], t.results[1] = a, b
	return Value{ref: several{}}
}

// first narrows what a call returned to one value.
func (t *Thread) first(v Value) Value {
	if _, ok := v.ref.(several); !ok {
		return v
	}
	if len(t.results) == 0 {
		return Value{}
	}
	return t.results[0]
}

// all widens what a call returned to a slice.
func (t *Thread) all(v Value) []Value {
	if _, ok := v.ref.(several); !ok {
		t.results = append(t.results[:0], v)
	}
	return t.results
}

// spread puts what a call returned on the stack, and returns the count.
func (t *Thread) spread(v Value, at int) int {
	if _, ok := v.ref.(several); !ok {
		t.stack[at] = v
		return 1
	}
	t.steps -= int64(len(t.results))
	t.reserve(at + len(t.results))
	for i, result := range t.results { // too few for copy to pay
		t.stack[at+i] = result
	}
	return len(t.results)
}

// invoke is a call from Go.
func (t *Thread) invoke(fn Value, args []Value) Value {
	at, site, native := t.top, t.site, t.native
	t.reserve(at + 1 + len(args))
	t.stack[at] = fn
	copy(t.stack[at+1:], args)
	t.steps -= int64(callSteps + len(args))
	if t.depth--; t.depth < 0 || t.steps < 0 {
		t.overrun()
	}
	f, n := t.callee(at, len(args), nil)
	v := t.call(f, at, n)
	t.depth++
	t.site, t.native = site, native
	return v
}

// callee finds what to run for the value at stack[at] and its n arguments,
// which a __call metamethod makes one more. The node is for errors.
func (t *Thread) callee(at, n int, node syntax.Expr) (*Function, int) {
	v := t.stack[at]
	if f, ok := v.ref.(*Function); ok {
		return f, n
	}
	f, ok := t.metamethod(v, "__call").AsFunction()
	if !ok {
		t.operandError("call", v, node)
	}
	t.reserve(at + n + 2)
	copy(t.stack[at+1:], t.stack[at:at+n+1])
	t.stack[at] = f.Value()
	return f, n + 1
}

// call runs f, which is at stack[at] with n arguments above it.
func (t *Thread) call(f *Function, at, n int) Value {
	if f.native == nil {
		return t.enter(f, at, n)
	}
	top, end := t.top, at+1+n
	t.top, t.native = end, f
	v := f.native(t, t.stack[at+1:end:end])
	t.top = top
	return v
}

// enter is call for a Lua function.
func (t *Thread) enter(f *Function, at, n int) Value {
	c, base := f.code, at+1
	t.steps -= c.weight
	t.depth -= c.depth
	if t.steps < 0 || t.depth < 0 || n < c.params || c.vararg || base+c.size > len(t.stack) {
		base = t.prepare(c, at, n)
	}
	t.frames = append(t.frames, t.site)
	t.unwind()
	oldBase, oldTop := t.base, t.top
	t.base, t.top = base, base+c.size
	v := c.body(t)
	t.depth += c.depth
	if _, ok := v.ref.(tailCall); ok {
		v = t.tailCalls(at)
	}
	t.base, t.top = oldBase, oldTop
	t.frames = t.frames[:len(t.frames)-1]
	return v
}

// prepare does the rarer work of entering a function, and returns its base.
// A function that takes "..." gets its registers above the arguments:
//
//	function, parameters, extra arguments, their count, function, registers
func (t *Thread) prepare(c *code, at, n int) int {
	if t.steps < 0 || t.depth < 0 {
		if t.site == nil {
			t.site = c.site
		}
		t.overrun()
	}
	base := at + 1
	if c.vararg {
		base += max(n, c.params) + 2
	}
	t.reserve(base + c.size)
	for i := n; i < c.params; i++ {
		t.stack[at+1+i] = Value{}
	}
	if c.vararg {
		t.stack[base-2] = integer(max(n-c.params, 0))
		copy(t.stack[base-1:], t.stack[at:at+1+c.params])
	}
	return base
}

func (t *Thread) varargs() []Value {
	end := t.base - 2
	return t.stack[end-int(t.stack[end].n) : end]
}

// tailCalls runs the waiting tail call, and any that follow it, in the place
// of the function at stack[at]. The call stack keeps only the latest.
func (t *Thread) tailCalls(at int) Value {
	returned := t.returned
	t.frames = append(t.frames, nil)
	for {
		copy(t.stack[at:], t.stack[t.tail.at:t.tail.at+1+t.tail.args])
		c := t.stack[at].ref.(*Function).code
		t.steps -= c.weight
		t.depth -= c.depth
		t.base = t.prepare(c, at, t.tail.args)
		t.top = t.base + c.size
		t.frames[len(t.frames)-1] = t.site
		v := c.body(t)
		t.depth += c.depth
		if _, again := v.ref.(tailCall); !again {
			t.frames, t.returned = t.frames[:len(t.frames)-1], returned
			return v
		}
	}
}

// protect is invoke for pcall: it stops a catchable error and returns it. An error
// that a native panics with is catchable.
func (t *Thread) protect(fn Value, args []Value) (result Value, caught *thrown) {
	base, top, depth, frames, site, native := t.base, t.top, t.depth, len(t.frames), t.site, t.native
	t.protected++
	t.thrown, t.failed = nil, false
	returned := false
	defer func() {
		t.protected--
		// Not recovering a fatal error spares a deep stack from unwinding many times.
		if !returned && !t.failed {
			r := recover()
			_, bug := r.(runtime.Error)
			if err, native := r.(error); native && !bug {
				t.thrown = &thrown{String(t.site.prefix() + err.Error())}
			} else if r != t.thrown {
				t.failed = true
				panic(r)
			}
			caught, t.thrown = t.thrown, nil
			t.base, t.top, t.depth, t.frames, t.site, t.native = base, top, depth, t.frames[:frames], site, native
		}
	}()
	t.frames, t.site = append(t.frames, site), nil
	result = t.invoke(fn, args)
	t.frames, t.site, t.thrown, returned = t.frames[:frames], site, nil, true
	return result, nil
}
