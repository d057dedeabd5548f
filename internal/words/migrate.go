package words

import (
	"slices"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/sim"
)

// Migrate calls the script's migrate function, if it has one, for the world and
// then for each agent, with the saved values that found no field. It returns those
// that the function did not read.
func (s *Session) Migrate(orphans []sim.Orphan) (unread []sim.Orphan, err error) {
	if s.migrate.IsNil() {
		return orphans, nil
	}
	byAgent, read := map[sim.Agent][]int{}, make([]bool, len(orphans))
	for i, o := range orphans {
		byAgent[o.Agent] = append(byAgent[o.Agent], i)
	}
	old := &lua.Class{Name: "saved fields", Type: "table", Get: func(_ *lua.Thread, self, key lua.Value) lua.Value {
		_, bits := self.AsHandle()
		for _, i := range byAgent[s.world.Agent(bits)] {
			if name, _ := key.AsString(); name == orphans[i].Field {
				read[i] = true
				return s.copyOf(orphans[i].Value)
			}
		}
		return lua.Value{}
	}}
	old.Next = func(t *lua.Thread, self, key lua.Value) (lua.Value, lua.Value) {
		_, bits := self.AsHandle()
		own := byAgent[s.world.Agent(bits)]
		for _, i := range own[slices.IndexFunc(own, func(i int) bool { return key.Equal(lua.String(orphans[i].Field)) })+1:] {
			if name := lua.String(orphans[i].Field); orphans[i].Value.Form() != sim.NoForm {
				return name, old.Get(t, self, name)
			}
		}
		return lua.Value{}, lua.Value{}
	}
	err = s.world.Do(func() {
		for _, a := range slices.AppendSeq([]sim.Agent{s.world.Self()}, s.world.Agents(nil)) {
			if a.Alive() {
				s.begin(inCallback, &s.large)
				s.t.Call(s.migrate, s.agentValue(a), lua.Handle(old, a.Handle()))
			}
		}
	})
	if err != nil {
		return nil, s.Explain(err)
	}
	for i, o := range orphans {
		if !read[i] && o.Agent.Alive() {
			unread = append(unread, o)
		}
	}
	return unread, nil
}
