package belief

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/chance"
)

const cramped = village + "memory: {attention: 3, channels: 9, ties: 30, rumours: 6}"

// live does one random thing to a mind, the same for the same step.
func live(t *testing.T, m *Mind, step int) {
	s := chance.New(uint64(step))
	now := int64(step/4)*Hour + int64(step/100)*6*Day
	pair := func() Tie {
		a := s.IntN(9)
		return tie(Person(a), Person((a+1+s.IntN(8))%9))
	}
	switch p := pair(); s.IntN(12) {
	case 0:
		m.Forget(Person(s.IntN(40)))
	case 1:
		check(t, m.Believe(now, p, float64(s.IntN(5)-2)))
	case 2, 3, 4, 5, 6:
		from := pair()
		must(m.Hear(now, Claim{p, float64(s.IntN(9) - 3), from.From, from.To, 1 + s.IntN(3)}))
	default:
		var contacts []Contact
		for range s.IntN(6) {
			p := pair()
			contacts = append(contacts, Contact{A: p.From, B: p.To, Attitude: s.Float64() - 0.6})
		}
		check(t, m.Observe(now, contacts))
	}
}

func lived(t *testing.T, steps int) *Mind {
	m := rulesOf(cramped).NewMind(0)
	for step := range steps {
		live(t, m, step)
	}
	return m
}

func TestARestoredMindGoesOnLikeAnUnbrokenOne(t *testing.T) {
	rules := rulesOf(cramped)
	unbroken, restored := rules.NewMind(0), rules.NewMind(0)
	for step := range 5000 {
		live(t, unbroken, step)
		live(t, restored, step)
		save := must(restored.MarshalBinary())
		if !bytes.Equal(save, must(unbroken.AppendBinary([]byte("x")))[1:]) {
			t.Fatalf("they differ after step %d", step)
		}
		restored.Reset(77)
		check(t, restored.UnmarshalBinary(save))
	}
	// The same on every CPU.
	save := must(unbroken.MarshalBinary())
	if got := fmt.Sprintf("%x", save[len(save)-crc32.Size:]); got != "708c44f2" {
		t.Errorf("the checksum is %s", got)
	}
	if unbroken.Reset(5); !bytes.Equal(must(unbroken.MarshalBinary()), must(rules.NewMind(5).MarshalBinary())) {
		t.Error("a reset mind is not a fresh one")
	}
}

func TestTheSameStateByAnotherRoadHasTheSameBytes(t *testing.T) {
	rules := rulesOf(village)
	a, b := rules.NewMind(0), rules.NewMind(0)
	check(t, a.Believe(0, tie(4, 5), 1)) // fades away
	must(a.Hear(0, says(1, tie(4, 6), 1)))
	check(t, a.Observe(Day*30, []Contact{{A: 1, B: 2}, {A: 3, B: 4}, {A: 7, B: 1}}))
	check(t, b.Observe(Day*30, []Contact{{A: 4, B: 3}, {A: 2, B: 1}}))
	for _, teller := range []Person{1, 7, 2} {
		must(a.Hear(Day*30, says(teller, tie(5, 6), 1)))
	}
	for _, teller := range []Person{2, 1} {
		must(b.Hear(Day*30, says(teller, tie(5, 6), 1)))
	}
	if a.Forget(7); !bytes.Equal(must(a.MarshalBinary()), must(b.MarshalBinary())) {
		t.Error("the bytes differ")
	}
}

func TestDamageIsRefused(t *testing.T) {
	m := lived(t, 290)
	save := must(m.MarshalBinary())
	other := m.rules.NewMind(0)
	for i := range save {
		flipped := bytes.Clone(save)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{save[:i], flipped} {
			if m.UnmarshalBinary(damaged) == nil {
				t.Fatalf("accepted damage at byte %d", i)
			}
		}
		// Damage under a good checksum is refused, or else is a mind that works.
		for _, body := range [][]byte{save[:i:i], flipped[:len(save)-crc32.Size]} {
			if other.UnmarshalBinary(binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))) == nil {
				other.Beliefs(0, 0)
				check(t, other.Observe(MaxTime, []Contact{{A: 1, B: 2}}))
				check(t, other.UnmarshalBinary(must(other.MarshalBinary())))
			}
		}
	}
	if !bytes.Equal(must(m.MarshalBinary()), save) {
		t.Error("a refused save changed the mind")
	}
}

func TestLoadingUnderOtherRules(t *testing.T) {
	save := must(lived(t, 290).MarshalBinary())
	for _, c := range []struct{ old, new, says string }{
		{"trust: }", "trust: , debt: }", "<nil>"},
		{"liking", "love", "has the layers"},
		{"chat", "talk", "has the types"},
		{"ties: 30", "ties: 2", "room for"},
	} {
		err := rulesOf(strings.ReplaceAll(cramped, c.old, c.new)).NewMind(0).UnmarshalBinary(save)
		if !strings.Contains(fmt.Sprint(err), c.says) {
			t.Errorf("with %s: %v", c.new, err)
		}
	}
}
