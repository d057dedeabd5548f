package wits

import (
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
)

// A technique is a way of dealing with a situation.
type technique struct{ situation, name string }

// Technique draws one of some names by the chance that it is the best in a situation,
// given what a has learnt. It reports false if there are no names.
func (w *Wits) Technique(a sim.Agent, situation string, names []string, s *chance.Stream) (string, bool) {
	options := make([]technique, len(names))
	for i, name := range names {
		options[i] = technique{situation, name}
	}
	if i := w.of(a).techniques.Choose(options, s); i >= 0 {
		return names[i], true
	}
	return "", false
}

// Learn has a remember how a technique turned out, from 0 for a failure to 1 for a success.
func (w *Wits) Learn(a sim.Agent, situation, name string, success float64) {
	checkShare("a success", success)
	w.of(a).techniques.Note(technique{situation, name}, success)
}

// Prospect returns the chance of success that a gives a technique. It is a half for one
// that a has not tried.
func (w *Wits) Prospect(a sim.Agent, situation, name string) float64 {
	return w.of(a).techniques.Prospect(technique{situation, name})
}
