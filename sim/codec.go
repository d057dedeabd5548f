package sim

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"math"
	"slices"

	"github.com/folkwork/folkwork/chance"
)

// An Encoder writes state for a snapshot or a digest.
type Encoder struct {
	buf   []byte
	names map[string]int
	hash  hash.Hash // for a digest, which need not keep the bytes
}

// Snapshot reports whether the state is to be restored, rather than hashed. A part
// may then add what helps it to load but is no part of its logical state.
func (e *Encoder) Snapshot() bool { return e.hash == nil }

// result returns the bytes, or their hash.
func (e *Encoder) result() []byte {
	if e.hash == nil {
		return e.buf
	}
	e.hash.Write(e.buf)
	return e.hash.Sum(nil)
}

// Int writes a whole number.
func (e *Encoder) Int(n int64) {
	if e.hash != nil && len(e.buf) > 1<<16 {
		e.hash.Write(e.buf)
		e.buf = e.buf[:0]
	}
	e.buf = binary.AppendVarint(e.buf, n)
}

// Len writes a count of things that follow, each of at least one byte.
func (e *Encoder) Len(n int) { e.Int(int64(n)) }

// Bool writes a truth.
func (e *Encoder) Bool(b bool) {
	if b {
		e.Int(1)
	} else {
		e.Int(0)
	}
}

// Float writes a number. Every NaN is written alike, since CPUs differ in theirs.
func (e *Encoder) Float(x float64) {
	if math.IsNaN(x) {
		x = math.NaN()
	}
	e.buf = binary.LittleEndian.AppendUint64(e.buf, math.Float64bits(x))
}

// Bytes writes b with its length.
func (e *Encoder) Bytes(b []byte) {
	e.Len(len(b))
	e.buf = append(e.buf, b...)
}

// Name writes text that is likely to come up again.
func (e *Encoder) Name(s string) {
	n := e.names[s]
	if e.Int(int64(n)); n == 0 {
		if e.names == nil {
			e.names = map[string]int{}
		}
		e.names[s] = len(e.names) + 1
		e.Bytes([]byte(s))
	}
}

// Agent writes an agent's id. It may be removed, or nobody.
func (e *Encoder) Agent(a Agent) { e.Int(int64(a.id())) }

// Value writes a value.
func (e *Encoder) Value(v Value) {
	form := v.Form()
	e.Int(int64(form))
	switch form {
	case NoForm:
	case BoolForm:
		e.Bool(v.Bool())
	case NumberForm:
		e.Float(v.n)
	case StringForm:
		e.Bytes([]byte(v.Text()))
	case AgentForm:
		e.Agent(v.Agent())
	case ListForm:
		e.values(v.Table().items)
	default:
		for key, item := range v.Table().All() {
			e.Value(key)
			e.Value(item)
		}
		e.Value(Value{})
	}
}

func (e *Encoder) values(values []Value) {
	e.Len(len(values))
	for _, v := range values {
		e.Value(v)
	}
}

func (e *Encoder) stream(s chance.Stream) {
	for _, word := range s.State() {
		e.buf = binary.LittleEndian.AppendUint64(e.buf, word)
	}
}

// ErrDamaged is wrapped by the error for a snapshot that makes no sense.
var ErrDamaged = errors.New("the saved state is damaged")

// A Decoder reads what an [Encoder] wrote. At the first fault it abandons the
// whole restoring, so its callers need not check for errors.
type Decoder struct {
	world   *World
	buf     []byte
	names   []string
	changes *Changes
}

// Require abandons the restoring unless ok.
func (d *Decoder) Require(ok bool, what string) {
	if !ok {
		panic(fmt.Errorf("%w: bad %s", ErrDamaged, what))
	}
}

// Note records that the save is being adapted to a changed model.
func (d *Decoder) Note(format string, args ...any) { addOnce(&d.changes.Notes, format, args) }

// Lose records that saved data has no place in a changed model.
func (d *Decoder) Lose(format string, args ...any) { addOnce(&d.changes.Lost, format, args) }

func addOnce(list *[]string, format string, args []any) {
	if text := fmt.Sprintf(format, args...); len(*list) < 1000 && !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

// Int reads a whole number.
func (d *Decoder) Int() int64 {
	n, size := binary.Varint(d.buf)
	d.Require(size > 0, "number")
	d.buf = d.buf[size:]
	return n
}

func (d *Decoder) between(low, high int64, what string) int64 {
	n := d.Int()
	d.Require(low <= n && n <= high, what)
	return n
}

// Len reads a count, which cannot be more than the bytes that are left.
func (d *Decoder) Len() int {
	n := d.Int()
	d.Require(0 <= n && n <= int64(len(d.buf)), "count")
	return int(n)
}

// Bool reads a truth.
func (d *Decoder) Bool() bool { return d.between(0, 1, "truth") == 1 }

func (d *Decoder) word() uint64 {
	d.Require(len(d.buf) >= 8, "number")
	word := binary.LittleEndian.Uint64(d.buf)
	d.buf = d.buf[8:]
	return word
}

// Float reads a number.
func (d *Decoder) Float() float64 { return math.Float64frombits(d.word()) }

// Bytes reads a slice, which the caller must not change.
func (d *Decoder) Bytes() []byte {
	n := d.Len()
	b := d.buf[:n:n]
	d.buf = d.buf[n:]
	return b
}

// Name reads text.
func (d *Decoder) Name() string {
	if n := d.between(0, int64(len(d.names)), "name"); n > 0 {
		return d.names[n-1]
	}
	d.names = append(d.names, string(d.Bytes()))
	return d.names[len(d.names)-1]
}

// Agent reads an agent. One that was alive may not be, if its kind is gone.
func (d *Decoder) Agent() Agent {
	id := d.between(0, selfID, "agent")
	if id == 0 {
		return Agent{}
	}
	d.Require(id == selfID || id <= int64(d.world.spawned), "agent")
	if a := d.world.Find(id); a.Alive() {
		return a
	}
	return Agent{d.world.agents[0], uint64(id)}
}

// Value reads a value. Records come back as maps.
func (d *Decoder) Value() Value { return d.value(0) }

func (d *Decoder) value(depth int) Value {
	d.Require(depth <= 2*maxNesting, "table")
	switch Form(d.between(0, int64(MapForm), "value")) {
	case NoForm:
		return Value{}
	case BoolForm:
		return Value{ref: d.Bool()}
	case NumberForm:
		return Number(d.Float())
	case StringForm:
		return Value{ref: string(d.Bytes())}
	case AgentForm:
		return d.Agent().Value()
	case ListForm:
		items := d.values(depth + 1)
		d.Require(!slices.Contains(items, Value{}), "list")
		return Value{ref: &Table{form: ListForm, items: items, depth: depth}}
	}
	t := &Table{form: MapForm, depth: depth}
	for key := d.value(depth + 1); key.ref != nil; key = d.value(depth + 1) {
		d.Require(t.setEntry(t.find(key), key, d.value(depth+1)) == nil, "key")
	}
	return Value{ref: t}
}

func (d *Decoder) values(depth int) (values []Value) {
	for range d.Len() {
		values = append(values, d.value(depth))
	}
	return values
}

func (d *Decoder) stream() chance.Stream {
	s, err := chance.Restore([2]uint64{d.word(), d.word()})
	d.Require(err == nil, "stream")
	return s
}
