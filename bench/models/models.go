// Package models holds the models that Folkwork is timed on beside other engines.
// Each is written twice, in Go and in Lua, and the two make the same draws, so a
// seed gives both the same outcomes.
package models

import (
	"embed"
	"fmt"
	"io/fs"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/world"
)

// A Size is one of the two that every model has.
type Size string

// The sizes.
const (
	Small Size = "small"
	Large Size = "large"
)

func pick[T any](size Size, small, large T) T {
	if size == Large {
		return large
	}
	return small
}

// Outcomes are a run's measures, by name.
type Outcomes map[string]float64

// A Model builds a world from nothing, and runs it to its end.
type Model func(size Size, seed uint64) (Outcomes, error)

//go:embed timers
var scenarios embed.FS

// Lua returns the scripted twin of a model: "timers", "schelling", "flocking" or
// "wolfsheep". Every run reads and compiles the scenario afresh.
func Lua(name string) Model {
	var files fs.FS = examples.FS
	if name == "timers" {
		files = scenarios
	}
	return func(size Size, seed uint64) (Outcomes, error) {
		sc, err := folkwork.LoadFS(files, name, folkwork.Settings{Params: map[string]any{"size": string(size)}})
		if err != nil {
			return nil, err
		}
		run, outcomes := sc.Start(seed), Outcomes{}
		if err := run.Finish(); err != nil {
			return nil, err
		}
		for i, measure := range sc.Measures() {
			if outcomes[measure], _, err = run.MeasureNumber(i); err != nil {
				return nil, fmt.Errorf("measuring %s: %w", measure, err)
			}
		}
		return outcomes, nil
	}
}

// openGround gives a model a square map with nothing in the way.
func openGround(m *sim.Model, side int, wraps bool, layers ...string) (*world.Place, error) {
	ground, err := terrain.New(side, side, []terrain.Type{{Name: "open", Cost: map[string]float64{terrain.Ground: 1}}})
	if err != nil {
		return nil, err
	}
	ground.WrapX, ground.WrapY = wraps, wraps
	for _, name := range layers {
		ground.AddLayer(name)
	}
	return world.Add(m, world.Config{Map: ground})
}
