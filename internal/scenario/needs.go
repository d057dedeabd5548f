package scenario

import (
	"github.com/folkwork/folkwork/routine"
	"github.com/folkwork/folkwork/world"
)

// readNeeds declares a kind's needs: each a time to rise from 0 to 1, perhaps with a rate.
func (b *builder) readNeeds(k kindNode) {
	for _, e := range named(k.node.Get("needs")) {
		need, rise := routine.Need{Name: e.Name, Kind: k.Kind}, e.Value
		if e.Value.IsMap() {
			rise = e.Value.Get("rise")
			if rate := e.Value.Get("rate"); !rate.Absent() {
				if need.Rate = b.trait(rate, k.Kind, world.Trait{}).Field; !identifier.MatchString(rate.Text()) {
					rate.Fail("a rate is the name of a number field")
				}
			}
		}
		if rise.Absent() {
			e.Key.Fail("%s needs the time that it takes to rise from 0 to 1, such as 8h", e.Name)
		} else if need.Rise = b.period(rise); b.room(e) {
			b.spec.Needs = append(b.spec.Needs, routine.AddNeed(b.Model, need))
		}
	}
}
