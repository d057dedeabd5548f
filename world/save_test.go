package world_test

import (
	"bytes"
	"testing"

	"github.com/folkwork/folkwork/sim"
)

func TestADamagedWalkIsRefusedOrStaysOnTheMap(t *testing.T) {
	f := newField(t, ".#..\n.#..\n....", false)
	check(t, f.w.Advance(2*sim.Second))
	f.send(3, 1)
	f.expect(2.75, 2.75, 0.5, 2)
	good, err := f.w.Snapshot()
	check(t, err)
	for i := range good {
		for bit := range 8 {
			damaged := bytes.Clone(good)
			damaged[i] ^= 1 << bit
			w, _, err := sim.Restore(f.w.Model(), damaged)
			if err != nil {
				continue
			}
			if land, walker := f.place.In(w), w.Find(1); walker.Alive() && land.Placed(walker) {
				if at := land.Position(walker); !(at.X >= 0 && at.X < 4 && at.Y >= 0 && at.Y < 3) {
					t.Errorf("with bit %d of byte %d flipped, the walker is at %v", bit, i, at)
				}
			}
		}
	}
}
