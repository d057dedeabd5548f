package chance

import (
	"math"

	"github.com/folkwork/folkwork/internal/fmath"
)

const layers = 256

// A ziggurat covers a falling density with layers of equal area. A draw picks a
// layer and a point along it, which nearly always lies under the layer above
// and so under the curve. Layer 0 is widened to stand for the tail too.
type ziggurat struct {
	// Layer i is width[i] wide, and lies between height[i] and height[i+1].
	width, height [layers + 1]float64
	grain         [layers]float64 // the width over 2^53
}

// Where the tails start: the values at which the top layer ends at height 1.
const (
	expTail    = 7.69711747013104972
	normalTail = 3.6541528853610088
)

var (
	expLayers = stack(expTail, (expTail+1)*fmath.Exp(-expTail), expCurve,
		func(y float64) float64 { return -fmath.Log(y) })
	normalLayers = stack(normalTail, 0.004928673233974655, normalCurve,
		func(y float64) float64 { return math.Sqrt(-2 * fmath.Log(y)) })
)

func expCurve(x float64) float64    { return fmath.Exp(-x) }
func normalCurve(x float64) float64 { return fmath.Exp(float64(x * x / -2)) }

func stack(tail, area float64, curve, inverse func(float64) float64) (z ziggurat) {
	z.width[0] = area / curve(tail)
	z.width[1], z.height[1] = tail, curve(tail)
	for i := 2; i < layers; i++ {
		z.height[i] = z.height[i-1] + area/z.width[i-1]
		z.width[i] = inverse(z.height[i])
	}
	z.height[layers] = 1
	for i := range z.grain {
		z.grain[i] = z.width[i] * 0x1p-53
	}
	return z
}

// point returns the layer and the place along it that a random word picks.
// Bits 8 to 11 of the word are left unused.
func (z *ziggurat) point(word uint64) (layer int, x float64) {
	layer = int(word % layers)
	return layer, float64(float64(int64(word>>11|1)) * z.grain[layer])
}

// level returns a random height within a layer.
func (z *ziggurat) level(s *Stream, layer int) float64 {
	return z.height[layer] + float64(s.Float64()*(z.height[layer+1]-z.height[layer]))
}

// Exp returns an exponential waiting time with mean 1/rate. A rate of 0 gives
// +Inf: the event never comes.
func (s *Stream) Exp(rate float64) float64 {
	layer, x := expLayers.point(s.Uint64())
	if x < expLayers.width[layer+1] && rate > 0 {
		return x / rate
	}
	return s.expEdge(layer, x, rate)
}

// expEdge finishes the one draw in fifty that Exp cannot settle at once.
func (s *Stream) expEdge(layer int, x, rate float64) float64 {
	switch {
	case !(rate >= 0):
		panic(bad("the rate", "0 or more", rate))
	case x < expLayers.width[layer+1]:
	case layer == 0:
		x = expTail + s.Exp(1)
	case aboveExp(layer, x, expLayers.level(s, layer)):
		x = s.Exp(1)
	}
	return x / math.Abs(rate)
}

// aboveExp reports whether a point of a layer's edge lies above the curve. That is
// between its tangent and its chord, which settle nearly every case.
func aboveExp(layer int, x, y float64) bool {
	z := &expLayers
	past, top := x-z.width[layer+1], z.height[layer+1]
	if y < top-float64(top*past) {
		return false
	}
	return (top-y)*(z.width[layer]-z.width[layer+1]) <= past*(top-z.height[layer]) || y >= expCurve(x)
}

// standardNormal returns a normal draw with mean 0 and standard deviation 1.
func (s *Stream) standardNormal() float64 {
	for {
		word := s.Uint64()
		layer, x := normalLayers.point(word)
		switch {
		case x < normalLayers.width[layer+1]:
		case layer == 0:
			x = normalTail + s.normalBeyond(normalTail, math.Inf(1))
		case normalLayers.level(s, layer) >= normalCurve(x):
			continue
		}
		return math.Float64frombits(math.Float64bits(x) | word>>8<<63)
	}
}
