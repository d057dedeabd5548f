package nav

import (
	"image"
	"iter"
	"math/bits"
	"slices"
	"sort"
)

// A Region is a set of tiles that can all be reached from each other. It is a
// snapshot: later edits of the grid leave it as it was.
type Region struct {
	width int
	spans []span
}

// A span is a run of tiles within a region.
type span struct {
	last  int32 // the index of its last tile
	total int32 // the region's tiles up to and including that one
}

// Len returns the number of tiles.
func (r Region) Len() int {
	if len(r.spans) == 0 {
		return 0
	}
	return int(r.spans[len(r.spans)-1].total)
}

// Tile returns the k-th tile in row order, counting from 0, in logarithmic
// time. It panics if there is none.
func (r Region) Tile(k int) image.Point {
	if k < 0 || k >= r.Len() {
		panic("nav: no such tile in the region")
	}
	s := r.spans[sort.Search(len(r.spans), func(j int) bool { return int(r.spans[j].total) > k })]
	i := int(s.last-s.total) + k + 1
	return image.Pt(i%r.width, i/r.width)
}

// runs yields the region's stretches of rows.
func (r Region) runs() iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		var before int32
		for _, s := range r.spans {
			x, y := int(s.last)%r.width+1, int(s.last)/r.width
			if !yield(image.Rect(x-int(s.total-before), y, x, y+1)) {
				return
			}
			before = s.total
		}
	}
}

// Region returns the tiles that can be reached from p, itself included. It is
// empty if p is not open.
func (g *Grid) Region(p image.Point) Region {
	id := g.regionOf(p)
	if id < 0 {
		return Region{}
	}
	return g.region(int(id))
}

func (g *Grid) region(id int) Region {
	r := g.knownRegions()
	return Region{g.width, r.spans[r.first[id]:r.first[id+1]]}
}

func (g *Grid) largestRegion() (largest Region) {
	for id := range len(g.knownRegions().first) - 1 {
		if r := g.region(id); r.Len() > largest.Len() {
			largest = r
		}
	}
	return largest
}

// Connected reports, without a search, whether there is a path from a to b.
func (g *Grid) Connected(a, b image.Point) bool {
	id := g.regionOf(a)
	return id >= 0 && id == g.regionOf(b)
}

// regionOf numbers p's region, or returns -1.
func (g *Grid) regionOf(p image.Point) int32 {
	i, ok := g.find(p)
	if !ok || g.spec.Costs[i] == 0 {
		return -1
	}
	r := g.knownRegions()
	return r.ofRun[g.runs.containing(i, r.rank)]
}

func (g *Grid) knownRegions() *regions {
	r := g.regions.Load()
	if r == nil {
		// Goroutines that get here together all find the same.
		r = g.findRegions()
		g.regions.Store(r)
	}
	return r
}

// runs marks the stretches of each row that can be walked from end to end.
// Regions are found from these, which are far fewer than the tiles.
type runs struct {
	starts, ends bitset
	// links has the tiles with a step south, bar those where the tile to the
	// west joins the same two runs.
	links bitset
}

func newRuns(n int) runs { return runs{newBitset(n), newBitset(n), newBitset(n)} }

func (r runs) clone() runs {
	return runs{slices.Clone(r.starts), slices.Clone(r.ends), slices.Clone(r.links)}
}

func (r *runs) put(i int, open bool, e exits, leftmost, rightmost bool) {
	r.starts.put(i, open && (leftmost || !e.has(west)))
	r.ends.put(i, open && (rightmost || !e.has(east)))
	r.links.put(i, e.has(south) && (leftmost || !e.has(southWest)))
}

// containing numbers the run that the open tile i is in.
func (r *runs) containing(i int, rank []int32) int32 {
	return rank[i>>6] + int32(bits.OnesCount64(r.starts[i>>6]<<(63-i&63))) - 1
}

// regions groups a grid's runs. It never changes once made.
type regions struct {
	rank  []int32 // how many runs start before each word of the bitset
	ofRun []int32
	spans []span  // by region, then in row order
	first []int32 // each region's first span, and lastly the end
}

func (g *Grid) findRegions() *regions {
	r := &regions{rank: make([]int32, len(g.runs.starts))}
	runCount := 0
	for i, word := range g.runs.starts {
		r.rank[i] = int32(runCount)
		runCount += bits.OnesCount64(word)
	}
	sets := newPartition(runCount)
	join := func(a, b int) { sets.join(g.runs.containing(a, r.rank), g.runs.containing(b, r.rank)) }
	w, n := g.width, len(g.exits)
	for i := range g.runs.links.all() {
		if i+w < n {
			join(i, i+w)
		} else {
			join(i, i+w-n)
		}
	}
	for i := 0; g.wrapX && i < n; i += w {
		if g.exits[i].has(west) {
			join(i, i+w-1)
		}
	}
	var count int
	r.ofRun, count = sets.number()
	r.gather(&g.runs, count)
	return r
}

// gather sorts the runs into their regions.
func (r *regions) gather(runs *runs, count int) {
	r.first = make([]int32, count+1)
	for _, id := range r.ofRun {
		r.first[id+1]++
	}
	for id := range count {
		r.first[id+1] += r.first[id]
	}
	r.spans = make([]span, len(r.ofRun))
	next, last := slices.Clone(r.first), -1
	for _, id := range r.ofRun {
		start := runs.starts.next(last + 1)
		last = runs.ends.next(start)
		s := span{int32(last), int32(last - start + 1)}
		if next[id] > r.first[id] {
			s.total += r.spans[next[id]-1].total
		}
		r.spans[next[id]] = s
		next[id]++
	}
}

// A partition is a union-find forest in which no parent is above its child.
type partition []int32

func newPartition(n int) partition {
	p := make(partition, n)
	for i := range p {
		p[i] = int32(i)
	}
	return p
}

func (p partition) root(i int32) int32 {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

func (p partition) join(a, b int32) {
	a, b = p.root(a), p.root(b)
	p[max(a, b)] = min(a, b)
}

// number uses p up, giving each member the number of its set.
func (p partition) number() (ids []int32, count int) {
	for i, parent := range p {
		if int(parent) == i {
			p[i] = int32(count)
			count++
		} else {
			p[i] = p[parent]
		}
	}
	return p, count
}
