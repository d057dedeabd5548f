package protocol

import "time"

// A budget keeps a chore to one part in so many of the real time, over any stretch much
// longer than its credit.
type budget struct {
	parts  int
	credit time.Duration
}

// Between them, these slow a run by less than a fifth.
var (
	forWatching = budget{16, 200 * time.Millisecond}
	forMarking  = budget{30, time.Second}
	forSampling = budget{40, 8 * time.Second}
)

// A ration is the clock's reading by which a chore will have been paid for.
type ration time.Duration

// wait returns how long it is until the chore may be done again.
func (r ration) wait(b budget, now time.Duration) time.Duration {
	return max(time.Duration(r)-b.credit-now, 0)
}

// spend charges for a chore that has just been done.
func (r *ration) spend(b budget, began, now time.Duration) {
	*r = max(*r, ration(began)) + ration(now-began)*ration(b.parts)
}
