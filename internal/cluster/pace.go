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
	// stretch is the steps from the question's last look at the results to its next.
	stretch int

	// The cores are counted afresh in each round of results, as workers come and go.
	seen             map[string]bool
	counted, results int
}

// depth is how many batches are under way for each core, so that the others have work
// while the oldest is awaited.
const depth = 3

// longest is the time that a batch should take while much is left to do.
func (p *pace) longest() time.Duration {
	return max(8*time.Second, time.Duration(p.cores)*time.Second/batchesPerSecond)
}

// shortest is the least time that is worth a batch's trip through the server.
func (p *pace) shortest() time.Duration { return p.longest() / 16 }

// size is [experiment.Executor.Size].
func (p *pace) size(o experiment.Outlook) int {
	switch {
	case o.Waiting >= depth*p.cores, p.steps == 0 && o.Waiting >= p.cores:
		return 0
	case p.steps == 0:
		return 1
	}
	within := func(d time.Duration, limit int) int {
		return max(1, int(min(d.Seconds()*p.steps/p.seconds, float64(limit))))
	}
	least, most := within(p.shortest(), maxValues/o.Width), within(p.longest(), maxValues/o.Width)
	if o.Condense {
		most = within(p.longest(), o.Left)
	}
	if o.Needed < o.Left {
		return p.sizeToLook(o, divideUp(least, 2), most)
	}
	// Batches shrink as the work runs out, so that cores finish together. Even a study
	// that looks brief is shared out, since its later runs may cost more.
	return max(1, min(least, (o.Done+o.Left)/p.cores), min(most, o.Left/(depth*p.cores)))
}

// sizeToLook is size for a question that may stop at its next look at the results. The
// stretch to that look is shared evenly. Runs beyond it may be in vain, and are made only
// if the stretch is too short to be worth a batch for each core. Such a batch is a gamble,
// and so a small one: once begun, it holds its core even if the question has moved on.
func (p *pace) sizeToLook(o experiment.Outlook, gamble, most int) int {
	if o.Waiting == 0 {
		p.stretch = 0
	}
	p.stretch = max(p.stretch, o.Needed)
	if share := divideUp(p.stretch, p.cores); share > gamble/2 {
		return min(o.Needed, divideUp(share, divideUp(share, most)))
	} else if o.Waiting < p.cores {
		return gamble
	}
	return 0
}

func divideUp(a, b int) int { return (a + b - 1) / b }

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
