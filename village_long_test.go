//go:build long

package folkwork_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/folkwork/folkwork/sim"
)

func TestEachPartMattersInTheVillage(t *testing.T) { eachPartMatters(t, 300, 10, 40, 60) }

func TestAHundredVillagesStaySoundForAMonth(t *testing.T) {
	sc := example(t, "village", params{"days": 30})
	for seed := range uint64(100) {
		t.Run(fmt.Sprint(seed+1), func(t *testing.T) {
			t.Parallel()
			staysSound(t, sc.Start(seed+1), 7*sim.Hour)
		})
	}
}

func TestTheVillagesMemoryIsFlatOverAYear(t *testing.T) {
	run := example(t, "village", params{"days": 365}).Start(1)
	heapAfter := func(days sim.Time) float64 {
		check(t, run.RunUntil(days*sim.Day))
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		t.Logf("day %d: %.1f MB, %v villagers", days, float64(m.HeapAlloc)/1e6, measured(t, run, "villagers"))
		return float64(m.HeapAlloc)
	}
	if early, late := heapAfter(60), heapAfter(365); late > 1.1*early {
		t.Errorf("the heap has grown %.2f times", late/early)
	}
}
