//go:build hosts

package hosttest

import (
	"bytes"
	"testing"

	"github.com/folkwork/folkwork"
)

func TestGoPlaysTheVillage(t *testing.T) {
	scenario, err := folkwork.Load(village, folkwork.Settings{})
	check(t, err)
	world := scenario.Start(1)
	for _, m := range readPlay(t) {
		for range m.count {
			check(t, world.Advance(m.slice))
		}
		if m.input != nil {
			_, err = world.Apply(*m.input)
		} else if m.reload {
			var save bytes.Buffer
			check(t, world.Save(&save))
			world, err = folkwork.Resume(&save, folkwork.Patch{})
		}
		check(t, err)
	}
	checkDigest(t, world.Digest())

	unplayed := scenario.Start(1)
	if check(t, unplayed.Advance(world.Now())); unplayed.Digest() == world.Digest() {
		t.Error("the play's inputs make no difference")
	}
}
