package lua

// tableSort reads every item, sorts their positions and only then writes, since
// the items of a handle may be views of places in it.
func tableSort(t *Thread, args []Value) Value {
	list := t.CheckContainer(args, 0)
	s := sorter{t: t}
	if !Arg(args, 1).IsNil() {
		s.before = t.CheckFunction(args, 1)
	}
	n := t.Len(list)
	t.Allocate(n * itemBytes)
	t.Charge(n * moveSteps)
	// The items wait on the stack, where the budget can see them.
	at := t.top
	t.reserve(at + n)
	t.top += n
	s.order = make([]int, n)
	for i := range n {
		v := t.rawGet(list, integer(i+1))
		t.stack[at+i], s.order[i] = v, i
	}
	s.items = t.stack[at : at+n]
	s.sort(0, n-1)
	if class, _ := list.AsHandle(); class != nil && class.Reorder != nil {
		if t.Len(list) != n {
			t.Errorf("the list changed length while it was being sorted")
		}
		class.Reorder(t, list, s.order)
		return t.Return()
	}
	for i, from := range s.order {
		if i != from {
			t.rawSet(list, integer(i+1), s.items[from])
		}
	}
	return t.Return()
}

// A sorter is a quicksort on the median of three. It partitions as lua5.1 does,
// so that items which tie end up in the same order.
type sorter struct {
	t      *Thread
	before Value // nil for <
	items  []Value
	order  []int
}

func (s *sorter) at(i int) Value {
	if i < 0 || i >= len(s.order) {
		s.invalid()
	}
	return s.items[s.order[i]]
}

func (s *sorter) invalid() {
	s.t.Errorf("invalid order function for sorting: it must return false for equal items, so use < and not <=")
}

func (s *sorter) less(a, b Value) bool {
	if s.before.IsNil() {
		s.t.Charge(callSteps)
		return s.t.less(a, b, false)
	}
	return s.t.Call(s.before, a, b).Truthy()
}

func (s *sorter) swap(i, j int) { s.order[i], s.order[j] = s.order[j], s.order[i] }

// sort recurses into the smaller side only, which bounds its depth.
func (s *sorter) sort(low, high int) {
	for low < high {
		if s.less(s.at(high), s.at(low)) {
			s.swap(low, high)
		}
		if high-low == 1 {
			return
		}
		middle := (low + high) / 2
		if s.less(s.at(middle), s.at(low)) {
			s.swap(middle, low)
		} else if s.less(s.at(high), s.at(middle)) {
			s.swap(middle, high)
		}
		if high-low == 2 {
			return
		}
		if pivot := s.partition(low, middle, high); pivot-low < high-pivot {
			s.sort(low, pivot-1)
			low = pivot + 1
		} else {
			s.sort(pivot+1, high)
			high = pivot - 1
		}
	}
}

// partition splits the range around the middle item, and returns its new place.
func (s *sorter) partition(low, middle, high int) int {
	pivot := s.at(middle)
	s.swap(middle, high-1)
	for i, j := low, high-1; ; s.swap(i, j) {
		for i++; s.less(s.at(i), pivot); i++ {
			if i > high {
				s.invalid()
			}
		}
		for j--; s.less(pivot, s.at(j)); j-- {
			if j < low {
				s.invalid()
			}
		}
		if j < i {
			s.swap(high-1, i)
			return i
		}
	}
}
