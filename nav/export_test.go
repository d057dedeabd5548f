package nav

func (g *Grid) HasLandmarks() bool { return g.landmarks.Load() != nil }

var WidestGap, WidestGapPortable = widestGap, widestGapPortable

type Bearings = bearings
