package chance

import (
	"fmt"
	"math"
)

// An ArgumentError says which argument of a draw or a constructor makes no
// sense, in words fit for whoever wrote the model.
type ArgumentError struct{ message string }

// Error names the argument, and what it must be.
func (e *ArgumentError) Error() string { return e.message }

func badf(format string, args ...any) *ArgumentError {
	return &ArgumentError{fmt.Sprintf(format, args...)}
}

func bad(what, want string, got float64) *ArgumentError {
	return badf("%s must be %s, not %v", what, want, got)
}

func backwards(lo, hi float64) *ArgumentError {
	return badf("the range from %v to %v is empty", lo, hi)
}

const (
	wantFinite      = "a finite number"
	wantNonNegative = "a finite number, 0 or more"
	wantPositive    = "a finite number above 0"
)

func finite(x float64) bool      { return math.Abs(x) <= math.MaxFloat64 }
func nonNegative(x float64) bool { return x >= 0 && x <= math.MaxFloat64 }

func needFinite(what string, x float64) {
	if !finite(x) {
		panic(bad(what, wantFinite, x))
	}
}

func needNonNegative(what string, x float64) {
	if !nonNegative(x) {
		panic(bad(what, wantNonNegative, x))
	}
}

func needPositive(what string, x float64) {
	if !nonNegative(x) || x == 0 {
		panic(bad(what, wantPositive, x))
	}
}

// needRange requires a range that holds a finite number.
func needRange(lo, hi float64) {
	if !(lo <= hi) || lo > math.MaxFloat64 || hi < -math.MaxFloat64 {
		panic(backwards(lo, hi))
	}
}

func needFiniteRange(lo, hi float64) {
	needRange(lo, hi)
	needFinite("the width of the range", hi-lo)
}
