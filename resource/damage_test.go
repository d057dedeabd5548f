package resource_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"testing"

	"github.com/folkwork/folkwork/resource"
	"github.com/folkwork/folkwork/sim"
)

func TestASavedClaimToPutIntoAServerIsRefused(t *testing.T) {
	b := newBazaar(resource.Resume, resource.Store)
	w := sim.New(b.Model, 1)
	for range 60 {
		if err := w.Step(); err != nil {
			t.Fatal(err)
		}
	}
	held := func(puts byte) []byte { return binary.LittleEndian.AppendUint64([]byte{2, puts}, math.Float64bits(1)) }
	saved, _ := w.Snapshot()
	if _, _, err := sim.Restore(b.Model, bytes.ReplaceAll(saved, held(0), held(2))); err == nil {
		t.Error("it was accepted")
	}
}
