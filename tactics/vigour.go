package tactics

import "github.com/folkwork/folkwork/internal/fmath"

// Vigour is an agent's energy and aggression, each from 0 to 1.
type Vigour struct{ Energy, Aggression float64 }

// Stamina says how vigour changes. Its times are in seconds, and above zero.
type Stamina struct {
	// Sprint is how long full energy lasts at top speed, and Rest how long it takes to
	// come back at a standstill.
	Sprint, Rest float64
	// Rouse and Calm are the times in which aggression goes half of the way up, and down,
	// to what the agent perceives.
	Rouse, Calm float64
}

// After returns the vigour that is left after some seconds at an effort, which is a share
// of top speed. Energy drains with the cube of the effort. The stimulus is the greater of
// the threat and the opportunity perceived.
func (s Stamina) After(v Vigour, seconds, effort, stimulus float64) Vigour {
	effort, stimulus = min(effort, 1), min(stimulus, 1)
	load := float64(effort * effort * effort)
	v.Energy = min(1, max(0, v.Energy+float64(seconds*((1-load)/s.Rest-load/s.Sprint))))
	half := s.Calm
	if stimulus > v.Aggression {
		half = s.Rouse
	}
	const ln2 = 0.6931471805599453
	v.Aggression = stimulus + float64((v.Aggression-stimulus)*fmath.Exp(-ln2*seconds/half))
	return v
}
