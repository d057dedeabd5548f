package sim

import (
	"encoding/json"
	"math"
	"strconv"
)

// MarshalJSON writes an agent as {"agent": id}, a record or a map as an object in
// its own order, and a number that is not finite as null.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

func (v Value) appendJSON(b []byte) []byte {
	switch form := v.Form(); {
	case form == NoForm, math.IsNaN(v.n), math.IsInf(v.n, 0):
		return append(b, "null"...)
	case form == AgentForm:
		return append(strconv.AppendInt(append(b, `{"agent":`...), v.Agent().ID(), 10), '}')
	case form < ListForm:
		text, _ := json.Marshal(v.Any()) // a bool, a finite number or text
		return append(b, text...)
	}
	brackets, first := "{}", true
	if v.Form() == ListForm {
		brackets = "[]"
	}
	b = append(b, brackets[0])
	for key, item := range v.Table().All() {
		if !first {
			b = append(b, ',')
		}
		if first = false; v.Form() != ListForm {
			if key.Form() != StringForm {
				key = ValueOf(key.String())
			}
			b = append(key.appendJSON(b), ':')
		}
		b = item.appendJSON(b)
	}
	return append(b, brackets[1])
}
