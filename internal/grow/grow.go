// Package grow lengthens the slices that have an item for each agent.
package grow

// large is the length from which unused room matters more than garbage.
const large = 1 << 17

// Append is append for one item. It goes on doubling for longer, so that filling a slice
// leaves a quarter of the garbage.
func Append[T any](s []T, item T) []T {
	if len(s) == cap(s) && len(s) < large {
		s = append(make([]T, 0, 2*len(s)+4), s...)
	}
	return append(s, item)
}
