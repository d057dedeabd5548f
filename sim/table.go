package sim

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
)

// A Table is a list, a record or an ordered map. A list's keys are 1 to Len.
// Whatever is put into a table is copied, so a table is never part of two others.
// One read from a field is that field's own: changing it changes the field.
type Table struct {
	form  Form
	typ   *Type // nil in a table that takes anything
	depth int
	items []Value
	// Maps only. A deleted key keeps its place, with no item, until the next
	// insertion, so that deleting does not disturb a walk through the map.
	keys    []Value
	index   map[Value]int // built once the map is too long to search
	deleted int
}

// shortMap is the longest map that is quicker to search than to index.
const shortMap = 24

// NewList returns a list of copies of items.
func NewList(items ...Value) *Table { return &Table{form: ListForm, items: appendCopies(nil, items)} }

// NewMap returns an empty map, which keeps its keys in order of insertion.
func NewMap() *Table { return &Table{form: MapForm} }

// Len counts the items of a list, the members of a record or the keys of a map.
func (t *Table) Len() int { return len(t.items) - t.deleted }

// Get returns the value under key, or nothing.
func (t *Table) Get(key Value) Value {
	if n := key.Number(); t.form == ListForm && n >= 1 && n <= float64(len(t.items)) && float64(int(n)) == n {
		return t.items[int(n)-1]
	}
	if i := t.find(key); i >= 0 {
		return t.items[i]
	}
	return Value{}
}

// Has reports whether key may be read: always, except for a name that a
// record lacks.
func (t *Table) Has(key Value) error {
	if t.form != RecordForm || t.find(key) >= 0 {
		return nil
	}
	names := make([]string, len(t.items))
	for i, m := range t.typ.Members {
		names[i] = m.Name
	}
	return fmt.Errorf("the record has no member %s%s", key.describe(), problem.Hint(key.Text(), names))
}

func (t *Table) find(key Value) int {
	switch {
	case t.form == ListForm:
		if n := key.Number(); n >= 1 && n <= float64(len(t.items)) && n == math.Floor(n) {
			return int(n) - 1
		}
		return -1
	case t.form == RecordForm:
		return t.member(key.Text())
	case t.index != nil:
		return t.index[key] - 1
	}
	for i := 0; i < len(t.keys) && key.ref != nil; i++ {
		if k := &t.keys[i]; k.n == key.n && k.ref == key.ref {
			return i
		}
	}
	return -1
}

func (t *Table) member(name string) int {
	for i := range t.typ.Members {
		if t.typ.Members[i].Name == name {
			return i
		}
	}
	return -1
}

// Member is a quicker Get for a record. It reports whether t is one with that member.
func (t *Table) Member(name string) (Value, bool) {
	if t.form == RecordForm {
		if i := t.member(name); i >= 0 {
			return t.items[i], true
		}
	}
	return Value{}, false
}

// Clear makes t an empty list with no declared type, and keeps its memory.
func (t *Table) Clear() {
	clear(t.items)
	*t = Table{form: ListForm, items: t.items[:0], keys: t.keys[:0]}
}

func (t *Table) key(i int) Value {
	switch t.form {
	case ListForm:
		return Number(float64(i + 1))
	case RecordForm:
		return Value{ref: t.typ.Members[i].Name}
	}
	return t.keys[i]
}

// Next returns the entry after key, or the first if key is nothing. It returns
// nothing at the end.
func (t *Table) Next(key Value) (k, v Value) {
	i := t.find(key)
	if i < 0 && key.ref != nil {
		return Value{}, Value{}
	}
	for i++; i < len(t.items); i++ {
		if t.items[i].ref != nil {
			return t.key(i), t.items[i]
		}
	}
	return Value{}, Value{}
}

// All yields the keys and values in order, leaving out those that are nothing.
func (t *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(k, v Value) bool) {
		for i := 0; i < len(t.items); i++ {
			if t.items[i].ref != nil && !yield(t.key(i), t.items[i]) {
				return
			}
		}
	}
}

func (t *Table) admit(v Value) (Value, error) {
	if t.typ == nil {
		return t.typ.conform(v, t.depth+1)
	}
	return t.typ.Elem.conform(v, t.depth+1)
}

// Set stores a copy of v under key. Nothing deletes a map's key or a list's last
// item. A list grows only by the key after its last; given another, a list with
// no declared type becomes a map.
func (t *Table) Set(key, v Value) (err error) {
	i := t.find(key)
	if t.form == RecordForm {
		if i < 0 {
			return t.Has(key)
		}
		if v, err = t.typ.Members[i].Type.conform(v, t.depth+1); err == nil {
			t.items[i] = v
		}
		return within(key, err)
	}
	if v.ref != nil {
		if v, err = t.admit(v); err != nil {
			return within(key, err)
		}
	} else if i < 0 {
		return nil
	}
	if t.form == ListForm {
		return t.setItem(i, key, v)
	}
	return t.setEntry(i, key, v)
}

func (t *Table) setItem(i int, key, v Value) error {
	switch {
	case i >= 0 && v.ref != nil:
		t.items[i] = v
	case i >= 0 && i == len(t.items)-1:
		t.Remove(i + 1)
	case key.Number() == float64(len(t.items)+1):
		t.items = append(t.items, v)
	case t.typ == nil:
		for i := range t.items {
			t.keys = append(t.keys, t.key(i))
		}
		t.form = MapForm
		t.reindex()
		return t.setEntry(i, key, v)
	case i >= 0:
		return errors.New("a list cannot have a gap; remove the item instead")
	default:
		return fmt.Errorf("a list of %d has no place %s", len(t.items), key.describe())
	}
	return nil
}

func (t *Table) setEntry(i int, key, v Value) error {
	if key.ref == nil || key.Table() != nil || math.IsNaN(key.n) {
		return fmt.Errorf("%s cannot be a key", key.describe())
	}
	if i >= 0 && t.items[i].ref != nil {
		if t.items[i] = v; v.ref == nil {
			t.deleted++
		}
		return nil
	} else if v.ref == nil {
		return nil
	} else if i >= 0 {
		t.keys[i] = Value{} // a key put back goes to the end
	}
	t.keys, t.items = append(t.keys, key), append(t.items, v)
	if t.deleted > len(t.items)/2 || t.index == nil && len(t.keys) > shortMap {
		t.reindex()
	} else if t.index != nil {
		t.index[key] = len(t.keys)
	}
	return nil
}

// reindex closes the gaps in a map, and indexes it if it is long.
func (t *Table) reindex() {
	n := 0
	for i, v := range t.items {
		if v.ref != nil {
			t.keys[n], t.items[n] = t.keys[i], v
			n++
		}
	}
	clear(t.items[n:])
	t.keys, t.items, t.deleted, t.index = t.keys[:n], t.items[:n], 0, nil
	if n > shortMap {
		t.index = make(map[Value]int, n)
		for i, k := range t.keys {
			t.index[k] = i + 1
		}
	}
}

// Insert puts a copy of v into a list at a place from 1 to Len+1.
func (t *Table) Insert(place int, v Value) error {
	switch {
	case t.form != ListForm:
		return fmt.Errorf("a %s is not a list", t.form)
	case place < 1 || place > len(t.items)+1:
		return fmt.Errorf("a list of %d has no place %d", len(t.items), place)
	case v.ref == nil:
		return errors.New("a list cannot hold nil")
	}
	v, err := t.admit(v)
	if err == nil {
		t.items = slices.Insert(t.items, place-1, v)
	}
	return err
}

// Remove takes the item at a place out of a list, and returns it, or nothing if
// there is none. Removing at either end takes constant time.
func (t *Table) Remove(place int) Value {
	if t.form != ListForm || place < 1 || place > len(t.items) {
		return Value{}
	}
	v := t.items[place-1]
	if place == 1 && len(t.items) > 32 {
		t.items[0], t.items = Value{}, t.items[1:]
	} else {
		t.items = slices.Delete(t.items, place-1, place)
	}
	return v
}

// Reorder moves to each index i of a list the item at index order[i], counting
// from 0, without copying the items.
func (t *Table) Reorder(order []int) {
	before := slices.Clone(t.items)
	for i, from := range order {
		t.items[i] = before[from]
	}
}

func (t *Table) copyAs(fresh *Table) (Value, error) {
	if fresh.form == ListForm {
		fresh.items = make([]Value, 0, t.Len())
	}
	for i, v := range t.items {
		if v.ref == nil {
			continue
		} else if err := fresh.Set(t.key(i), v); err != nil {
			return Value{}, err
		}
	}
	return Value{ref: fresh}, nil
}

// String writes t for a person to read.
func (t *Table) String() string {
	var parts []string
	for k, v := range t.All() {
		switch {
		case t.form == ListForm:
			parts = append(parts, v.String())
		case k.Form() == StringForm:
			parts = append(parts, k.Text()+" = "+v.String())
		default:
			parts = append(parts, "["+k.String()+"] = "+v.String())
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
