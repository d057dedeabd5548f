package lua

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/row"
)

// A Thread runs a Program's functions, on one goroutine at a time.
type Thread struct {
	// Host is for the natives.
	Host any
	// Rows holds the columns that [Options] names. Unless MayWrite, writes go to the class.
	Rows     *row.Table
	MayWrite bool

	// The running function's registers are stack[base:top], and the function
	// itself is just below them.
	stack     []Value
	base, top int
	results   []Value // always has room for two
	tail      struct{ at, args int }

	site     *site   // the last operation that could fail or leave Lua
	frames   []*site // where each running function was called; nil for Go
	native   *Function
	returned *syntax.Return

	budget   Budget
	steps    int64 // left
	depth    int   // left
	headroom int64 // bytes left before the next measurement
	kept     int64
	grown    int64 // bytes allocated or kept, until Growth is asked
	censuses uint32
	dirty    bool // the stack may refer to memory allocated since Begin

	lender          *lender
	lent, lentItems int32

	// growing is the last long result of "..", with room to extend it in place.
	growing strings.Builder
	room    int64

	protected int     // how many pcalls are running
	failed    bool    // whether the panic under way is one that they must let pass
	thrown    *thrown // the error on its way to one of them

	program *Program

	unwound int // the depth that was left where the host's stack was last empty
}

const (
	initialStack = 64
	retainStack  = 1 << 14
)

// NewThread makes a thread, with a budget of a few seconds and 256 MB.
func (p *Program) NewThread(host any) *Thread {
	t := &Thread{Host: host, Rows: new(row.Table), program: p, stack: make([]Value, initialStack), results: make([]Value, 0, 2)}
	t.Begin(Budget{Steps: 2e9, Depth: 20_000, Memory: 256 << 20})
	return t
}

// Begin starts afresh with a new budget, whatever happened before. It must not
// be called while the thread is running.
func (t *Thread) Begin(budget Budget) {
	t.budget = budget
	t.steps, t.depth, t.headroom, t.kept = budget.Steps, min(budget.Depth, maxDepth), budget.Memory, 0
	t.base, t.top, t.protected = 0, 0, 0
	t.frames, t.site = t.frames[:0], nil
	if t.dirty {
		t.sweep()
	}
	t.lent, t.lentItems = 0, 0
}

// Refill is a quicker Begin with the same budget as last time. It does nothing, and
// reports false, if the last call failed or allocated.
func (t *Thread) Refill() bool {
	if t.dirty || t.top != 0 {
		return false
	}
	t.steps, t.headroom, t.kept, t.lent, t.lentItems = t.budget.Steps, t.budget.Memory, 0, 0, 0
	return true
}

// sweep drops what earlier calls left behind, so that it neither stays in
// memory nor counts against a later budget.
func (t *Thread) sweep() {
	if len(t.stack) > retainStack || cap(t.results) > retainStack {
		t.stack, t.results = make([]Value, initialStack), make([]Value, 0, 2)
	}
	clear(t.stack)
	clear(t.results)
	if t.lent > 0 { // the script may have put anything in them
		clear(t.lender.tables[:t.lent])
		clear(t.lender.items[:t.lentItems])
	}
	t.growing, t.room = strings.Builder{}, 0
	t.stack, t.thrown, t.dirty = t.stack[:initialStack], nil, false
}

// reserve makes the stack at least size long.
func (t *Thread) reserve(size int) {
	if size > len(t.stack) {
		t.grow(size)
	}
}

func (t *Thread) grow(size int) {
	extra := size + size/2 - len(t.stack)
	t.Allocate(extra * valueBytes)
	t.stack = slices.Grow(t.stack, extra)[:len(t.stack)+extra]
}

// Run runs the top level of a chunk within the current budget, and returns
// its first result. An error is an *Error, after which the thread needs Begin.
func (t *Thread) Run(chunk *syntax.Chunk) (result Value, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			err = r
		default:
			panic(r)
		}
	}()
	return t.Call(t.program.Load(chunk)), nil
}

// Active reports whether a call is running, or was cut short by a panic.
func (t *Thread) Active() bool { return t.top > 0 }

// Place is where the script called the running native or touched the handle.
func (t *Thread) Place() problem.Place { return t.level(1).place() }

// ReturnPlace is the return statement by which fn has just returned, or else
// its definition.
func (t *Thread) ReturnPlace(fn Value) problem.Place {
	f, ok := fn.AsFunction()
	if !ok || f.site == nil {
		return problem.Place{}
	}
	chunk, definition := f.Definition()
	if len(definition.Body) == 1 {
		// Such a function does not pay to record the only way out.
		if only, ok := definition.Body[0].(*syntax.Return); ok {
			return chunk.Place(only.Pos)
		}
	}
	if slices.Contains(definition.Returns, t.returned) {
		return chunk.Place(t.returned.Pos)
	}
	return f.Place()
}
