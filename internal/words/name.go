package words

import "github.com/folkwork/folkwork/sim"

// NameOf says what to call an agent: its own name, or else that of a world field that
// holds it, or else its kind and id.
func NameOf(a sim.Agent) string {
	if !a.Alive() {
		return a.String()
	} else if a.ID() == 0 {
		return "the world"
	} else if f := a.Kind().FieldNamed("name"); f != nil && f.Get(a).Text() != "" {
		return f.Get(a).Text()
	}
	self := a.World().Self()
	for _, f := range self.Kind().Fields() {
		if f.Get(self).Agent() == a {
			return "the " + f.Name()
		}
	}
	return a.String()
}
