package cells_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/cells"
)

func TestResumedEqualsUnbroken(t *testing.T) {
	model := compile(t, busy(7))
	unbroken, resumed := model.Start(3), model.Start(3)
	r := rand.New(rand.NewPCG(1, 2))
	for step := range 150 {
		action, cell, gap := r.IntN(6), r.IntN(49), int64(r.IntN(8))
		for _, run := range []*cells.Run{unbroken, resumed} {
			switch action {
			case 0:
				run.Grid(step%2).Set(cell, 0, 1)
			case 1:
				run.Grid(step%2).SetVariable(cell, 0, -0.5)
			case 2:
				if err := run.Input("in", 2); err != nil {
					t.Fatal(err)
				}
			default:
				advance(t, run, run.Now()+gap)
			}
		}
		save := resumed.Save(nil)
		if !bytes.Equal(save, unbroken.Save(nil)) {
			t.Fatalf("the runs differ after step %d", step)
		}
		resumed = model.Start(99)
		advance(t, resumed, 25)
		if err := resumed.Load(save); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSavesHideThePast(t *testing.T) {
	model := compile(t, only(line(4, idle)))
	a, b := model.Start(1), model.Start(1)
	a.Grid(0).Set(1, 0, math.NaN())
	a.Grid(0).Set(2, 0, 0.5)
	b.Grid(0).Set(2, 0, 8)
	b.Grid(0).Set(2, 0, 0.5)
	b.Grid(0).Set(1, 0, math.Float64frombits(0xFFF8_0000_0000_0123))
	if !bytes.Equal(a.Save(nil), b.Save([]byte("x"))[1:]) {
		t.Error("one state gave two saves")
	}
}

func TestDigestIsTheSameOnEveryMachine(t *testing.T) {
	run := compile(t, busy(9)).Start(1)
	advance(t, run, 300)
	if got, want := fmt.Sprintf("%.8x", run.Digest()), "5e222e844add8fb4"; got != want {
		t.Errorf("digest %s, want %s", got, want)
	}
}

func TestLoadRefusesDamage(t *testing.T) {
	run := compile(t, busy(3)).Start(1)
	advance(t, run, 42)
	run.Grid(0).Set(1, 0, 2)
	good := run.Save(nil)
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 1 << (i % 8)
		if run.Load(flipped) == nil || run.Load(good[:i]) == nil {
			t.Fatalf("damage at byte %d went unnoticed", i)
		}
	}
	if !bytes.Equal(run.Save(nil), good) {
		t.Error("a refused save changed the run")
	}
	if err := compile(t, busy(4)).Start(1).Load(good); err == nil || !strings.Contains(err.Error(), "other spaces") {
		t.Errorf("another model's save gave %v", err)
	}
}

// Damage that keeps the checksum right is refused, or else is a state that runs.
func TestLoadSurvivesDamageUnderAGoodChecksum(t *testing.T) {
	model := compile(t, busy(3))
	run := model.Start(1)
	advance(t, run, 42)
	good := run.Save(nil)
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		body := slices.Clone(good[:len(good)-crc32.Size])
		body[r.IntN(len(body))] = byte(r.Uint32())
		save := binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
		if run.Load(save) != nil {
			continue
		}
		if !bytes.Equal(run.Save(nil), save) {
			t.Fatal("a save was accepted that does not come back the same")
		}
		advance(t, run, run.Now()+20)
	}
}
