package nav

import "math/bits"

const bucketCount = 512

// buckets is a queue that is in order only roughly: tiles whose keys are close
// share a bucket. Keys beyond the last bucket
// wait in a heap.
type buckets struct {
	shift   int   // a bucket is 1<<shift keys wide
	base    int64 // the first one's least key, shifted
	lists   [][]int32
	current int     // the bucket being emptied
	taken   []int32 // what take last returned
	last    int     // the last bucket in use
	later   queue
}

// reset empties the queue, and makes its buckets no wider than given.
func (b *buckets) reset(width int64) {
	if b.lists == nil {
		b.lists = make([][]int32, bucketCount)
	}
	for i := b.current; i <= b.last; i++ {
		b.lists[i] = b.lists[i][:0]
	}
	*b = buckets{shift: bits.Len64(uint64(width|1)) - 1, lists: b.lists, taken: b.taken, later: b.later[:0]}
}

func (b *buckets) push(tile int, key int64) {
	k := max(key>>(b.shift&63)-b.base, int64(b.current))
	if k >= bucketCount {
		b.later.push(entry{uint64(key), uint64(tile)})
		return
	}
	b.lists[k] = append(b.lists[k], int32(tile))
	b.last = max(b.last, int(k))
}

// take empties the first bucket, and returns its tiles until the next call. It
// returns none if it is sure that no key is at or below the limit.
func (b *buckets) take(limit int64) []int32 {
	for len(b.lists[b.current]) == 0 {
		if !b.advance() || b.base+int64(b.current) > limit>>(b.shift&63) {
			return nil
		}
	}
	b.taken = append(b.taken[:0], b.lists[b.current]...)
	b.lists[b.current] = b.lists[b.current][:0]
	return b.taken
}

// advance moves to the next bucket, if anything is left.
func (b *buckets) advance() bool {
	if b.current < b.last {
		b.current++
		return true
	}
	if len(b.later) == 0 {
		return false
	}
	b.base, b.current, b.last = int64(b.later[0].high)>>b.shift, 0, 0
	for len(b.later) > 0 && int64(b.later[0].high)>>b.shift < b.base+bucketCount {
		key := int64(b.later[0].high)
		b.push(int(b.later.pop()), key)
	}
	return true
}
