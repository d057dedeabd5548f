package protocol

import "time"

// A budget keeps a chore to one part in so many of a session's effort, over any stretch much
// longer than its credit.
type budget struct {
	parts  int
	credit time.Duration
}

// Between them, these slow a run by less than a fifth.
var (
	forWatching = budget{30, 200 * time.Millisecond}
	forMarking  = budget{60, time.Second}
	forSampling = budget{80, 6 * time.Second}
)

// effort is the time that rations go by: all that a session works, and all that it has to spare.
func (s *Session) effort() time.Duration {
	if s.options.Effort == nil {
		return s.clock()
	}
	return s.options.Effort() + s.pace.leisure
}

// A ration is the effort by which a chore will have been paid for.
type ration time.Duration

// wait returns how long it is until the chore may be done again.
func (r ration) wait(b budget, now time.Duration) time.Duration {
	return max(time.Duration(r)-b.credit-now, 0)
}

// spend charges for a chore that has just been done.
func (r *ration) spend(b budget, began, now time.Duration) {
	*r = max(*r, ration(began)) + ration(now-began)*ration(b.parts)
}
