package chance_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/bits"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/folkwork/folkwork/chance"
)

func Example() {
	world := chance.New(7)
	weather, guard := world.Named("weather"), world.Split(12)
	fmt.Println("rain:", weather.Chance(0.3))
	fmt.Printf("the guard waits %.2f s and rolls %d\n", guard.Exp(0.5), guard.Integer(1, 6))
	// Output:
	// rain: false
	// the guard waits 1.84 s and rolls 4
}

func TestGeneratorIsXoroshiro(t *testing.T) {
	s := chance.New(5)
	for range 100 {
		state := s.State()
		a, b := state[0], state[1]
		want := bits.RotateLeft64(a+b, 17) + a
		b ^= a
		next := [2]uint64{bits.RotateLeft64(a, 49) ^ b ^ b<<21, bits.RotateLeft64(b, 28)}
		got := s.Uint64()
		if restored, err := chance.Restore(next); got != want || restored != s {
			t.Fatalf("from %x: drew %x and reached %x (%v)", state, got, s.State(), err)
		}
	}
	if _, err := chance.Restore([2]uint64{}); err == nil {
		t.Error("restored the stuck state")
	}
	var zero chance.Stream
	if first := zero.Uint64(); zero.Uint64() == first {
		t.Error("the zero stream is stuck")
	}
}

// The first draws of related streams, which is all that many agents use, must
// be uniform and unrelated to their neighbours'.
func TestRelatedStreamsAreIndependent(t *testing.T) {
	root := chance.New(1)
	for name, pair := range map[string]func(i uint64) (a, b chance.Stream){
		"seeds":    func(i uint64) (a, b chance.Stream) { return chance.New(2 * i), chance.New(2*i + 1) },
		"siblings": func(i uint64) (a, b chance.Stream) { return root.Split(2 * i), root.Split(2*i + 1) },
		"parent":   func(i uint64) (a, b chance.Stream) { return chance.New(i), chance.New(i).Split(0) },
		"crossed":  func(i uint64) (a, b chance.Stream) { return chance.New(i + 1).Split(0), chance.New(0).Split(i + 1) },
		"names": func(i uint64) (a, b chance.Stream) {
			return root.Named(fmt.Sprint("a long name ", i)), root.Named(fmt.Sprint("A long name ", i))
		},
		"empty name": func(i uint64) (a, b chance.Stream) { return chance.New(i).Named(""), chance.New(i).Split(0) },
		"zero bytes": func(i uint64) (a, b chance.Stream) { return chance.New(i).Named("a"), chance.New(i).Named("\x00a") },
	} {
		var i uint64
		law{name, func(*chance.Stream) float64 {
			i++
			a, b := pair(i)
			return float64(a.IntN(6)*6 + b.IntN(6))
		}, distuv.Uniform{Min: -1, Max: 35}.CDF}.check(t, 100_000*effort)
	}
}

func TestReplicationSeedsNeverRepeat(t *testing.T) {
	seen := map[uint64]bool{}
	for base := range uint64(20) {
		for i := range 10_000 {
			seed := chance.ReplicationSeed(base, i)
			if seen[seed] || seed >= 1<<53 {
				t.Fatalf("base %d, replication %d has seed %d", base, i, seed)
			}
			seen[seed] = true
		}
	}
}

// A change in this hash changes what seeds mean.
func TestBitsArePinned(t *testing.T) {
	hash := fnv.New64a()
	s := chance.New(chance.ReplicationSeed(1, 2)).Split(3).Named("pinned bits")
	arrivals, _ := chance.NewArrivals(chance.Schedule{Times: []float64{0, 1.1}, Rates: []float64{3.3, 0.7}, Linear: true, Period: 2.3})
	arrival := law{draw: func(s *chance.Stream) float64 { return arrivals.Next(s, s.Uniform(0, 99)) }}
	sample := law{draw: func(s *chance.Stream) float64 { return float64(s.Sample(nil, 50, 5)[2]) }}
	for _, l := range append(laws(), arrival, sample) {
		for range 3000 {
			hash.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(l.draw(&s))))
		}
	}
	if got := hash.Sum64(); got != 0xdbe66e4a1d45fc26 {
		t.Errorf("hash is %#x", got)
	}
}

func BenchmarkDraws(b *testing.B) {
	s := chance.New(1)
	for _, l := range laws() {
		b.Run(l.name, func(b *testing.B) {
			for b.Loop() {
				l.draw(&s)
			}
		})
	}
}
