package folkwork_test

import "testing"

// A run that has been reset has the memory that it needs, so whatever it still allocates
// is a cost of its events. A tick of lockstep is one event.
func TestAllocationsPerEventDoNotRise(t *testing.T) {
	for _, c := range []struct {
		example string
		params  params
		most    float64 // for a thousand events
	}{
		{"duel", params{"hp": 300}, 0},
		{"queue", nil, 3},
		{"clinic", params{"patients": 4000, "patience": 200, "urgent": 0.3, "preempt": true, "night": 1}, 36},
		{"auction", nil, 475},
		{"walkers", nil, 0},
		{"schelling", nil, 150},
		{"flocking", nil, 3200},
		{"wolfsheep", nil, 80},
		{"epidemic", nil, 655_000},
		{"comfort", nil, 3600},
		{"wildfire", nil, 6250},
	} {
		run := example(t, c.example, c.params).Start(7)
		again := func() {
			run.Reset(7)
			check(t, run.Finish())
		}
		// The count is the whole process's, so the runtime can add to it now and then.
		allocations := testing.AllocsPerRun(1, again)
		for try := 0; try < 3 && 1000*allocations/float64(run.Events()) > c.most; try++ {
			allocations = testing.AllocsPerRun(1, again)
		}
		if got := 1000 * allocations / float64(run.Events()); got > c.most {
			t.Errorf("%s allocates %.1f times in a thousand events (%v in %d), and is allowed %v",
				c.example, got, allocations, run.Events(), c.most)
		}
	}
}
