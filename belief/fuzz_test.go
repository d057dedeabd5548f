package belief

import (
	"strings"
	"testing"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/garble"
)

// FuzzRules checks that any rules are refused, or else make a mind that works and saves.
func FuzzRules(f *testing.F) {
	f.Add(cramped, garble.Some())
	for _, name := range Presets() {
		f.Add("scan: 1h\ncalendar: {day: 24h}\n"+string(must(presets.ReadFile("presets/"+name+".yaml"))), garble.Some())
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		config, err := ReadConfig("rules.yaml", strings.NewReader(garble.Text(text, edits)))
		if err != nil {
			return
		}
		rules, err := Compile(config)
		if err != nil {
			return
		}
		m, listener, stream := rules.NewMind(0), rules.NewMind(1), chance.New(1)
		for scan := range int64(20) {
			now := min(config.Scan, MaxTime/20) * scan
			_ = m.Observe(now, []Contact{{A: 0, B: 1}, {A: 2, B: Person(3 + scan/8)}})
			if claim, ok := m.Gossip(now, 1, &stream); ok {
				_, _ = listener.Hear(now, claim)
			}
			m.Beliefs(now, 0)
		}
		for _, mind := range []*Mind{m, listener} {
			check(t, rules.NewMind(0).UnmarshalBinary(must(mind.MarshalBinary())))
		}
	})
}
