package cluster

import (
	"time"

	"github.com/folkwork/folkwork/experiment"
)

// A pace sizes batches to what the runs cost and to the cores that there are. It learns
// both from results, and reads no clock, so that all who ask a question keep the same pace.
type pace struct {
	cores int
	// seconds is what so many steps have taken, the latest counting most.
	seconds, steps float64

	// The cores are counted afresh in each round of results, as workers come and go.
	seen             map[string]bool
	counted, results int
}

// depth is how many batches are under way for each core, so that the others have work
// while the oldest is awaited.
const depth = 3

// longest is the time that a batch should take while much is left to do.
func (p *pace) longest() time.Duration {
	return max(4*time.Second, time.Duration(p.cores)*time.Second/batchesPerSecond)
}

// shortest is the least time that is worth a batch's trip through the server.
func (p *pace) shortest() time.Duration { return p.longest() / 8 }

// size is [experiment.Executor.Size]. Batches shrink as the work that is sure to be
// needed runs out, so that cores finish together and little is done in vain.
func (p *pace) size(o experiment.Outlook) int {
	window := depth * p.cores
	switch {
	case o.Waiting >= window, o.Needed == 0 && o.Waiting > p.cores, p.steps == 0 && o.Waiting >= p.cores:
		return 0
	case p.steps == 0:
		return 1
	}
	within := func(d time.Duration) int { return int(min(d.Seconds()*p.steps/p.seconds, float64(maxValues/o.Width))) }
	// Even a study that looks brief is shared out, since its later runs may cost more.
	least := min(within(p.shortest()), (o.Done+o.Left)/p.cores)
	return max(1, least, min(within(p.longest()), o.Needed/window))
}

// budget is the time after which a batch has proved far dearer than it looked.
func (p *pace) budget(steps int) time.Duration {
	expected := time.Duration(float64(steps) * p.seconds / max(p.steps, 1) * float64(time.Second))
	return 4 * max(expected, p.shortest())
}

// silence is how long a batch may go without a heartbeat.
func (p *pace) silence() time.Duration { return max(minSilence, p.longest()) }

// learn takes in that a worker has made some steps in some time.
func (p *pace) learn(by member, steps int, took time.Duration) {
	p.seconds, p.steps = p.seconds/2+max(took, time.Microsecond).Seconds(), p.steps/2+float64(steps)
	if p.seen == nil {
		p.seen = map[string]bool{}
	}
	if !p.seen[by.Name] {
		p.seen[by.Name] = true
		p.counted += by.Cores
	}
	p.cores = max(p.cores, p.counted)
	if p.results++; p.results >= 2*depth*p.cores {
		p.cores, p.seen, p.counted, p.results = p.counted, nil, 0, 0
	}
}
