package world

import (
	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/watch"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

type landDoor = peek.Door[watch.Land]

// insight shows a land to the viewer.
type insight struct{ *Land }

func (l insight) Route(dst []terrain.Vec, a sim.Agent) []terrain.Vec {
	b, now := l.bodyOf(a), l.world.Now()
	if !b.walking {
		return dst
	}
	dst = append(dst, b.progress(now))
	for _, leg := range b.route.legs[b.route.leg(now):] {
		dst = append(dst, leg.to)
	}
	return dst
}

func (l insight) Mesh(k *sim.Kind) watch.Mesh { return peek.Open(l.meshOf(l.groundOf(k))) }

func (l insight) Smell(at terrain.Vec, scent string) float64 {
	for _, smell := range l.smellsAt(nil, at, sim.Agent{}) {
		if smell.Scent == scent {
			return smell.Strength
		}
	}
	return 0
}
