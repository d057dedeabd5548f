package society

import (
	"bufio"
	"bytes"
	"testing"

	"github.com/folkwork/folkwork/internal/garble"
)

// FuzzSavedSociety garbles what is inside a saved society's compression and checksum,
// after its configuration.
func FuzzSavedSociety(f *testing.F) {
	var societies []*Society
	var states [][]byte
	for i, model := range models {
		s := generate(f, 1, "medieval", "people=12", "history=15", "model="+model)
		var state bytes.Buffer
		c := &codec{w: &state}
		c.state(s)
		c.flush()
		societies, states = append(societies, s), append(states, state.Bytes())
		f.Add(uint8(i), garble.Some())
	}
	f.Fuzz(func(t *testing.T, which uint8, edits []byte) {
		i := int(which) % len(states)
		c := &codec{r: bufio.NewReader(bytes.NewReader(garble.Bytes(states[i], edits))), texts: map[string]string{}}
		s, err := c.society(societies[i].spec)
		if err != nil {
			return
		}
		for range 2 {
			s.Summary()
			for id := range s.All() {
				person(s, id)
				s.Story(id)
			}
			_ = s.Advance(t.Context(), 2) // it may be near the last year that there can be
		}
	})
}
