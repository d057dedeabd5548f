package models

import (
	"math"
	"testing"
)

var duelNames = []string{"bare", "go", "lua"}

func duels(tb testing.TB) []Duel {
	inLua, err := LuaDuels()
	if err != nil {
		tb.Fatal(err)
	}
	return []Duel{BareDuels(), GoDuels(), inLua}
}

func fight(tb testing.TB, duel Duel) (stages float64, heroWon bool) {
	n, heroWon, err := duel()
	if err != nil {
		tb.Fatal(err)
	}
	return float64(n), heroWon
}

func TestAllThreeFightTheSameDuel(t *testing.T) {
	const fights = 100_000
	for i, duel := range duels(t) {
		var stages, wins float64
		for range fights {
			n, won := fight(t, duel)
			if stages += n; won {
				wins++
			}
		}
		if math.Abs(wins/fights-0.761) > 0.005 || math.Abs(stages/fights-48.4) > 0.2 {
			t.Errorf("in %s the hero wins %.4f, in %.2f stages", duelNames[i], wins/fights, stages/fights)
		}
	}
}

// BenchmarkDuel is for profiling one of them at a time.
func BenchmarkDuel(b *testing.B) {
	for i, duel := range duels(b) {
		b.Run(duelNames[i], func(b *testing.B) {
			for b.Loop() {
				fight(b, duel)
			}
		})
	}
}
