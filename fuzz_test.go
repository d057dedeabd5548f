package folkwork

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"testing"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"

	"github.com/folkwork/folkwork/internal/garble"
	"github.com/folkwork/folkwork/sim"
)

// exercise plays a run for a little. The run may fail, but nothing may panic.
func exercise(r *Run) {
	samples := 0
	r.Record(func(Sample) error {
		if samples++; samples > 5000 {
			return errors.New("that is enough")
		}
		return nil
	})
	for _, slice := range []sim.Time{0, sim.Second, 20 * sim.Second} {
		_ = r.Advance(slice)
		_, _ = r.Poses(make([]Pose, 8), "")
		r.Digest()
	}
	for i := range r.Scenario().Measures() {
		_, _ = r.Measure(i)
	}
	_ = r.WriteInputs(io.Discard)
}

// FuzzScenario garbles a world.yaml and the files that it names. Whatever still runs must
// come back from a snapshot as it was.
func FuzzScenario(f *testing.F) {
	for _, archive := range garble.Scenarios(f, ".") {
		f.Add(archive, garble.Some())
	}
	f.Fuzz(func(t *testing.T, archive string, edits []byte) {
		sc, err := LoadFS(garble.Scenario(garble.Text(archive, edits)), ".", Settings{})
		if err != nil {
			return
		}
		r := sc.Start(1)
		if exercise(r); r.Err() != nil {
			return
		}
		state, err := r.world.Snapshot()
		if err != nil {
			t.Fatal(err)
		}
		if w, _, err := sim.Restore(sc.built.Model, state); err != nil || w.Digest() != r.Digest() {
			t.Fatalf("it does not come back the same: %v", err)
		}
	})
}

// earlySaves returns what is inside saves of many scenarios, each at a few moments.
func earlySaves(f *testing.F) (scenarios []*Scenario, saves []saved) {
	for _, archive := range garble.Scenarios(f, ".") {
		sc, err := LoadFS(garble.Scenario(archive), ".", Settings{})
		if err != nil {
			f.Fatal(err)
		}
		r := sc.Start(1)
		for _, slice := range []sim.Time{sim.Second / 2, 3 * sim.Second} {
			var file bytes.Buffer
			if r.Send(Input{Time: r.Now() + sim.Second, Edit: "wait"}) != nil || r.Advance(slice) != nil || r.Save(&file) != nil {
				break // it is past its limits
			}
			s, err := readSave(&file, 1024)
			if err != nil {
				f.Fatal(err)
			}
			scenarios, saves = append(scenarios, sc), append(saves, s)
		}
	}
	return scenarios, saves
}

// FuzzSavedState garbles the world within a save, and leaves its scenario alone.
func FuzzSavedState(f *testing.F) {
	scenarios, saves := earlySaves(f)
	for i := range saves {
		f.Add(uint8(i), garble.Some())
	}
	f.Fuzz(func(t *testing.T, which uint8, edits []byte) {
		i := int(which) % len(saves)
		if w, _, err := sim.Restore(scenarios[i].built.Model, garble.Bytes(saves[i].State, edits)); err == nil {
			exercise(scenarios[i].attach(w))
		}
	})
}

// FuzzSave garbles all that is inside a save's compression and checksum.
func FuzzSave(f *testing.F) {
	_, saves := earlySaves(f)
	for _, s := range saves[:4] {
		body, err := cbor.Marshal(s)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(body, garble.Some())
	}
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, body, edits []byte) {
		body = packer.EncodeAll(garble.Bytes(body, edits), nil)
		header := saveHeader{[8]byte([]byte(saveMagic)), saveVersion, uint64(len(body)), sha256.Sum256(body)}
		file, err := binary.Append(nil, binary.LittleEndian, header)
		if err != nil {
			t.Fatal(err)
		}
		if r, err := Resume(bytes.NewReader(append(file, body...)), Patch{AllowLoss: true}); err == nil {
			exercise(r)
		}
	})
}
