package words

import (
	"slices"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
)

// A view is Lua's handle on one of the world's tables. Its bits index the
// session's views, which last for one callback, as all that Lua makes does.

func (s *Session) viewOf(table *sim.Table) lua.Value {
	const few = 16
	i := slices.Index(s.views[:min(few, len(s.views))], table)
	if i < 0 && len(s.views) > few {
		i = s.viewIndex[table] - 1
	}
	if i < 0 {
		i, s.views, s.routine = len(s.views), append(s.views, table), false
		if i >= few {
			if s.t.Keep(entryBytes); s.viewIndex == nil {
				s.viewIndex = map[*sim.Table]int{}
			}
			s.viewIndex[table] = i + 1
		}
	}
	return lua.Handle(s.view, uint64(i))
}

// giveBack ends what was lent to the last callback.
func (s *Session) giveBack() {
	for _, table := range s.spares[:s.sparesUsed] {
		table.Clear()
	}
	if len(s.views) > 64 {
		clear(s.views)
	}
	s.views, s.viewIndex, s.sparesUsed = s.views[:0], nil, 0
}

func viewed(t *lua.Thread, self lua.Value) (*Session, *sim.Table) {
	s := sessionOf(t)
	_, bits := self.AsHandle()
	return s, s.views[bits]
}

func changed(t *lua.Thread, self lua.Value) (*Session, *sim.Table) {
	s, table := viewed(t, self)
	s.write()
	return s, table
}

// write comes before any change to a field.
func (s *Session) write() {
	s.use(acts, "assigning to a field")
	s.t.Rows.Unsettled = true
}

func viewClass() *lua.Class {
	return &lua.Class{
		Name: "table field", Type: "table",
		Get: func(t *lua.Thread, self, key lua.Value) lua.Value {
			s, table := viewed(t, self)
			if n, ok := key.AsNumber(); ok {
				return s.live(table.Get(sim.Number(n)))
			}
			k := s.store(key)
			v := table.Get(k)
			if v.Form() == sim.NoForm && k.Form() == sim.StringForm {
				s.check(table.Has(k))
			}
			return s.live(v)
		},
		Set: func(t *lua.Thread, self, key, value lua.Value) {
			s, table := changed(t, self)
			before := table.Len()
			if s.check(table.Set(s.store(key), s.store(value))); table.Len() > before {
				t.Keep(entryBytes)
				s.world.Grow(int64(min(before, 400))) // a long map costs the world far more for each entry
			}
		},
		Len: func(t *lua.Thread, self lua.Value) (n int) {
			_, table := viewed(t, self)
			if sim.ValueOf(table).Form() == sim.ListForm {
				return table.Len()
			}
			for table.Get(sim.Number(float64(n+1))).Form() != sim.NoForm {
				n++
			}
			t.Charge(n)
			return n
		},
		Next: func(t *lua.Thread, self, key lua.Value) (lua.Value, lua.Value) {
			s, table := viewed(t, self)
			k, v := table.Next(s.store(key))
			return s.live(k), s.live(v)
		},
		String: func(t *lua.Thread, self lua.Value) string { return "table" },
		Insert: func(t *lua.Thread, self lua.Value, place int, value lua.Value) {
			s, table := changed(t, self)
			t.Keep(entryBytes)
			t.Charge(table.Len() - min(place, table.Len()))
			s.check(table.Insert(place, s.store(value)))
		},
		Remove: func(t *lua.Thread, self lua.Value, place int) lua.Value {
			s, table := asList(t, self)
			if place > 1 {
				t.Charge(table.Len() - place)
			}
			return s.live(table.Remove(place))
		},
		Reorder: func(t *lua.Thread, self lua.Value, order []int) {
			_, table := asList(t, self)
			if len(order) != table.Len() {
				t.Errorf("the list changed while it was being sorted")
			}
			table.Reorder(order)
		},
	}
}

func asList(t *lua.Thread, self lua.Value) (*Session, *sim.Table) {
	s, table := changed(t, self)
	if form := sim.ValueOf(table).Form(); form != sim.ListForm {
		t.Errorf("this is a %s, not a list", form)
	}
	return s, table
}
