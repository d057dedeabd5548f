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

// FuzzConfig checks that any configuration is refused, or else makes a society that saves.
func FuzzConfig(f *testing.F) {
	f.Add(smiths, "", garble.Some())
	f.Add("model: ego\nschools: {A: {ages: [1, 30]}}\nages: {friends: 0, retire: 45}\nbirths: {youngest: 15, oldest: 20}", "", garble.Some())
	f.Add("careers: {a: {at: Bank, college: College, years: 9, income: 'lognormal(5, 9)', requires: [single, not religious]}}", "", garble.Some())
	f.Add("changes: [{when: {from: 2000}, set: {births: {by: plans, children: 30, timing: 50}}}]\nfounders: {age: 119}", "", garble.Some())
	f.Add("names: {family: {file: t.csv}}", "surname;count\nAl;1,5\nBo;2", garble.Some())
	f.Add("import: t.csv", "name,age,mother,friends\nAnn Lee,40,,Bo Roe\nCy Lee,9,Ann Lee,\nBo Roe,33,,", garble.Some())
	f.Fuzz(func(t *testing.T, yaml, table string, edits []byte) {
		config, err := readConfig(garble.Text(yaml, edits), "t.csv", garble.Text(table, edits))
		if err != nil {
			return
		}
		rules := &config.spec.Rules
		rules.People, rules.History = 30+len(config.spec.Pins), min(rules.History, 20)
		if s, err := Generate(t.Context(), config, Options{}); err == nil && s.Advance(t.Context(), 3) == nil {
			must(Load(bytes.NewReader(saved(s)))).Summary()
		}
	})
}
