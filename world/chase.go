package world

import (
	"image"
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/fmath"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// Pursue is Walk after another body, until it is within reach. The stage fails if the
// quarry is removed or there is no way to it, and times out at the end of its length,
// which is the caller's to choose.
func (l *Land) Pursue(a, quarry sim.Agent, reach, speed float64) {
	l.setOut(a, errand{quarry: quarry, reach: reach, speed: speed}, sim.TimedOut)
}

// Flee is Walk to a tile up to some distance away, in the open and as far from a point
// as can be. The stage fails if a is cornered.
func (l *Land) Flee(a sim.Agent, from terrain.Vec, distance, speed float64) sim.Time {
	const directions = 16
	here := l.Position(a)
	goal, farthest := terrain.Vec{X: -1, Y: -1}, l.Distance(from, here)
	for i := range directions {
		angle := 2 * math.Pi / directions * float64(i)
		end := along(here, terrain.Vec{X: fmath.Cos(angle), Y: fmath.Sin(angle)}, min(distance, l.size.X+l.size.Y))
		for tile := range terrain.Crossings(here, end) {
			room := l.place.roomAt(l.groundOf(a.Kind()), tile)
			if !l.Reachable(a, tile) || room != nil && !tileOf(here).In(room.Area) {
				break
			} else if centre := l.Wrap(terrain.Centre(tile)); room == nil && l.Distance(from, centre) > farthest {
				goal, farthest = centre, l.Distance(from, centre)
			}
		}
	}
	if goal.X < 0 {
		goal = terrain.Vec{X: math.NaN()}
	}
	return l.setOut(a, errand{goal: goal, speed: speed}, sim.Done)
}

// aim gives a pursuer its goal and the time to aim again, or else ends its stage.
func (l *Land) aim(a sim.Agent, b *body) bool {
	r, now := b.route, l.world.Now()
	if !l.Placed(r.quarry) {
		a.EndStage(sim.Failed)
		return false
	}
	there, quarry := l.Position(r.quarry), l.bodyOf(r.quarry)
	gap := l.Distance(b.at, there) - r.reach
	if gap <= 0 || b.at == terrain.Centre(tileOf(there)) && !l.mover(a.Kind()).AnyAngle {
		b.face(l.Offset(b.at, there))
		tell(a, l.place.Arrive)
		a.EndStage(sim.Done)
		return false
	}
	closing := r.speed + l.mover(r.quarry.Kind()).Speed.of(r.quarry)
	if quarry.walking {
		closing = r.speed + quarry.route.speed
	}
	quarry.hunted, r.goal = true, l.approach(a, there, r.reach)
	r.rethink = now + min(sim.Seconds(min(max(gap/2, 0.25), 16)/max(r.speed, closing)), sim.Forever-now)
	return true
}

// approach returns a point if a can get to it, and otherwise the centre of the nearest
// tile within reach of it that a can.
func (l *Land) approach(a sim.Agent, to terrain.Vec, reach float64) terrain.Vec {
	if l.Reachable(a, tileOf(to)) && l.place.standable(l.tiles, l.groundOf(a.Kind()), a.Kind(), to) {
		return to
	}
	best, nearest, span := to, math.Inf(1), int(math.Ceil(min(reach, 32)))
	for y := -span; y <= span; y++ {
		for x := -span; x <= span; x++ {
			tile := tileOf(to).Add(image.Pt(x, y))
			if d := terrain.Centre(tile).Distance(to); d <= reach && d < nearest && l.Reachable(a, tile) {
				best, nearest = l.Wrap(terrain.Centre(tile)), d
			}
		}
	}
	return best
}

// callOff fails the stages of all who pursue an agent that is being removed.
func (l *Land) callOff(quarry sim.Agent) {
	pursuers := slices.DeleteFunc(slices.Clone(l.walkers), func(a sim.Agent) bool { return l.bodyOf(a).route.quarry != quarry })
	slices.SortFunc(pursuers, byID)
	for _, a := range pursuers {
		a.EndStage(sim.Failed)
	}
}
