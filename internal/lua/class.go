package lua

// A Class gives behaviour to handles, the host's own objects. Only Name is
// required; an operation whose function is nil raises an error. With Get, Set,
// Len and Next, a handle works wherever the standard library takes a table.
type Class struct {
	// Name is the noun that errors use.
	Name string
	// Type is what type() says, by default "userdata".
	Type string
	// Tag is for the host.
	Tag int

	Get func(t *Thread, self, key Value) Value
	Set func(t *Thread, self, key, value Value)
	Len func(t *Thread, self Value) int
	// Next returns the pair after key, the first for nil, and nil at the end.
	Next   func(t *Thread, self, key Value) (k, v Value)
	String func(t *Thread, self Value) string

	// Constant returns a field that will never change, if key names one. The
	// compiler then uses the value in place of reading it.
	Constant func(self, key Value) (Value, bool)

	// Insert, Remove and Reorder let table.insert, table.remove and table.sort
	// work in place rather than through Get and Set. Positions count from 1 and
	// are in range. Reorder moves to each index i the item that was at index
	// order[i], both counting from 0.
	Insert  func(t *Thread, self Value, position int, value Value)
	Remove  func(t *Thread, self Value, position int) Value
	Reorder func(t *Thread, self Value, order []int)
}
