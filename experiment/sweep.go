package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/folkwork/folkwork/chance"
)

// Points is a list of settings, which are made only when they are needed.
type Points struct {
	n  int
	at func(i int) Params
}

// Len returns the number of settings.
func (p Points) Len() int { return p.n }

// At returns the i'th setting.
func (p Points) At(i int) Params { return p.at(i) }

// List returns the given settings as points.
func List(settings ...Params) (Points, error) {
	for i, params := range settings {
		if err := params.check(); err != nil {
			return Points{}, fmt.Errorf("point %d: %w", i+1, err)
		}
	}
	return Points{len(settings), func(i int) Params { return settings[i] }}, nil
}

// Grid returns every combination of the axes' values, the last axis changing fastest.
func Grid(axes ...Axis) (Points, error) {
	scales, err := scalesOf(axes)
	if err != nil {
		return Points{}, err
	}
	n := 1
	for _, s := range scales {
		if s.continuous() && s.last > 0 {
			return Points{}, fmt.Errorf("a grid needs a step for %q", s.Name)
		}
		if n > mostRuns/(s.last+1) {
			return Points{}, fmt.Errorf("the grid has more than %v points", float64(mostRuns))
		}
		n *= s.last + 1
	}
	return Points{n, func(i int) Params {
		params, block := make(Params, len(scales)), n
		for _, s := range scales {
			block /= s.last + 1
			params[s.Name], i = s.value(i/block), i%block
		}
		return params
	}}, nil
}

// LatinHypercube returns n random settings, such that each n'th part of each
// axis holds one of them.
func LatinHypercube(n int, seed uint64, axes ...Axis) (Points, error) {
	const maxCells = 50_000_000
	scales, err := scalesOf(axes)
	if err != nil {
		return Points{}, err
	}
	if n < 1 || n > maxCells/len(scales) {
		return Points{}, fmt.Errorf("the number of samples must be from 1 to %d, not %d", maxCells/len(scales), n)
	}
	root, shares := chance.New(seed).Named("hypercube"), make([][]float64, len(scales))
	for k, s := range scales {
		shares[k] = strata(n, root.Named(s.Name))
	}
	return Points{n, func(i int) Params {
		params := make(Params, len(scales))
		for k, s := range scales {
			if share := shares[k][i]; s.continuous() {
				params[s.Name] = min(s.Lo+float64(share*(s.Hi-s.Lo)), s.Hi)
			} else {
				params[s.Name] = s.value(s.index(share))
			}
		}
		return params
	}}, nil
}

// strata returns a number from each n'th of [0, 1], in random order.
func strata(n int, random chance.Stream) []float64 {
	shares := make([]float64, n)
	for i := range shares {
		shares[i] = (float64(i) + random.Float64()) / float64(n)
	}
	random.Shuffle(n, func(i, j int) { shares[i], shares[j] = shares[j], shares[i] })
	return shares
}

// A Sweep asks for a row for each run at each of many settings.
type Sweep struct {
	Points Points
	// Runs is the number of replications at each point.
	Runs int
	// Independent gives every row a seed of its own. Otherwise all points share
	// their seeds, so that they differ by their settings and not by luck.
	Independent bool
	// Shard picks one of Shards equal parts, counting from 1. End to end, the parts
	// are the whole sweep. Zeros mean the whole sweep.
	Shard, Shards int
	// Skip passes over that many of the shard's rows, to continue an earlier sweep.
	Skip int
}

// Rows returns the index of the shard's first row, and the number of its rows,
// skipped or not.
func (sw Sweep) Rows() (first, count int, err error) {
	const maxShards = 1_000_000
	shard, shards := sw.Shard, sw.Shards
	if shard == 0 && shards == 0 {
		shard, shards = 1, 1
	}
	switch err := checkRuns(sw.Runs); {
	case err != nil:
		return 0, 0, err
	case sw.Points.n == 0:
		return 0, 0, errors.New("the sweep has no points")
	case sw.Points.n > mostRuns/sw.Runs:
		return 0, 0, fmt.Errorf("the sweep has more than %v runs", float64(mostRuns))
	case shard < 1 || shard > shards || shards > maxShards:
		return 0, 0, fmt.Errorf("there is no shard %d of %d: shards count from 1, and may number up to %d", shard, shards, maxShards)
	}
	total := sw.Points.n * sw.Runs
	start := func(i int) int { return total/shards*i + min(i, total%shards) }
	return start(shard - 1), start(shard) - start(shard-1), nil
}

// Sweep calls each with the rows in order, never concurrently. A row's measures
// are valid until each returns. If a run fails, every row before it is delivered.
func (s Study) Sweep(ctx context.Context, sw Sweep, each func(Row) error) error {
	work, err := s.begin()
	first, count, rowsErr := sw.Rows()
	if err = cmp.Or(err, rowsErr); err != nil {
		return err
	}
	if sw.Skip < 0 || sw.Skip > count {
		return fmt.Errorf("cannot skip %d of the sweep's %d rows", sw.Skip, count)
	}
	work.expected = count - sw.Skip
	span := func(row, limit int) Span {
		settings, replication := []Params{s.Params.with(sw.Points.At(row / sw.Runs))}, row%sw.Runs
		limit = min(limit, sw.Runs-replication)
		if sw.Independent {
			replication = row
		}
		return Span{settings, replication, limit}
	}
	var refused error
	err = work.run(ctx, job{seed: s.Seed, from: first + sw.Skip, to: first + count, settings: 1, span: span}, func(o outcome) bool {
		refused = each(work.row(o, o.step/sw.Runs))
		return refused == nil
	})
	return cmp.Or(err, refused)
}
