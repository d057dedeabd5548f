package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/folkwork/folkwork/chance"
)

// A Row is one run and what came of it.
type Row struct {
	// Index is the run's place in the whole sweep or search, and Point that of its
	// setting. Both count from 0.
	Index, Point int
	Replication  int
	Seed         uint64
	// Params include the study's own.
	Params   Params
	Measures []float64
}

func (s *session) row(o outcome, point int) Row {
	return Row{o.step, point, o.replication, chance.ReplicationSeed(s.Seed, o.replication), o.settings[0], o.values}
}

// A Search asks for runs with a certain outcome.
type Search struct {
	// Where says whether a run's measures are as wanted. Calls are never
	// concurrent. An error counts as that run's failure.
	Where func(measures []float64) (bool, error)
	// Count is how many runs to find, up to a million. Zero means one.
	Count int
	// MaxRuns is how many to try. Zero means a million.
	MaxRuns int
}

// Find returns the first runs that match, and the number that it tried. There
// are fewer than were asked for if the tries ran out.
func (s Study) Find(ctx context.Context, search Search) (found []Row, runs int, err error) {
	const million = 1_000_000
	work, err := s.begin()
	count, maxRuns := cmp.Or(search.Count, 1), cmp.Or(search.MaxRuns, million)
	switch err = cmp.Or(err, checkRuns(maxRuns)); {
	case err != nil:
		return nil, 0, err
	case search.Where == nil:
		return nil, 0, errors.New("the search has no condition")
	case count < 1 || count > million:
		return nil, 0, fmt.Errorf("the number of seeds to find must be from 1 to %d, not %d", million, count)
	}
	var failure error
	j := repeat(s.Seed, maxRuns, s.Params)
	j.look = &count
	err = work.run(ctx, j, func(o outcome) bool {
		row := work.row(o, 0)
		if match, err := search.Where(row.Measures); err != nil {
			failure = &Failure{row.Replication, row.Seed, row.Params, err}
		} else if match {
			row.Measures = slices.Clone(row.Measures)
			found = append(found, row)
		}
		return len(found) < count && failure == nil
	})
	return found, work.done, cmp.Or(err, failure)
}
