package sim

import (
	"cmp"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/chance"
)

// The queue swells and drains, with delays of every size and many ties.
func TestTheQueueAgreesWithASortedList(t *testing.T) {
	var q queue
	var want []entry
	var now Time
	r := chance.New(1)
	q.wheel.soon = func([]entry) {}
	q.reset()
	remove := func(gone ticket) {
		q.remove(gone)
		want = slices.DeleteFunc(want, func(e entry) bool { return e.ticket == gone })
	}
	for round := range 200_000 {
		era := round / 2000
		reach, size := []int{1, 9, 20, 62}[era%4], []int{300, 5, 20}[era%3]
		delay := min(Time(r.Uint64()>>(64-r.IntN(reach+1))), Forever-1-now)
		switch roll := r.IntN(10); {
		case round%10_000 == 9999:
			q.reset()
			want, now = nil, 0
		case roll < 5 && len(want) < size:
			e := entry{now + delay, ticket(r.IntN(2 * size)), priority(r.IntN(priorities))}
			if era%5 == 0 && round%2000 < 1500 { // with no removal yet, the wheel has no index
				e.ticket = ticket(600 + round%2000)
			}
			remove(e.ticket)
			q.add(now, e)
			want = append(want, e)
			slices.SortStableFunc(want, func(a, b entry) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.priority, b.priority)) })
		case roll < 7 && (era%5 != 0 || round%2000 >= 1500):
			remove(ticket(r.IntN(900)))
		default:
			var got *entry
			if q.count == 0 {
				q.draw(now + delay)
			}
			if q.count > 0 && q.first().at <= now+delay {
				got = q.pop()
			}
			due := len(want) > 0 && want[0].at <= now+delay
			if due != (got != nil) || due && (got.at != want[0].at || got.ticket != want[0].ticket) {
				t.Fatalf("round %d: by %d, got %v from %v", round, now+delay, got, want)
			} else if due {
				now, want = got.at, want[1:]
			}
		}
		if round%3 == 0 && (len(want) > 0 && q.next() != want[0].at || len(want) == 0 && q.next() != Forever) || round%50 == 0 && !slices.Equal(q.entries(), want) {
			t.Fatalf("round %d: the next is at %d of %v, want %v", round, q.next(), q.entries(), want)
		}
	}
}

func TestCancelledEntriesDoNotPileUp(t *testing.T) {
	var q queue
	q.reset()
	for i := range 100_000 {
		q.remove(ticket(i % 100))
		q.add(0, entry{at: Day + Time(i), ticket: ticket(i % 100)})
	}
	if len(q.wheel.pool) > 1000 {
		t.Errorf("100 entries take room for %d", len(q.wheel.pool))
	}
}
