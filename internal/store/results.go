package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// A Sweep describes the rows of a file of results. Each row has its run's number in
// the whole sweep, its point's number, its seed, the params, the measures, and the
// sweep's fingerprint, which follows the version of the file's format.
type Sweep struct {
	Params, Measures []string
	// Fingerprint differs between sweeps whose rows may differ.
	Fingerprint string
	// First is the number of the file's first run, and Count how many it is to have.
	First, Count int
}

// A Result is one row of a sweep.
type Result struct {
	Run, Point int
	Seed       uint64
	// Params are float64, bool or string. A missing measure is NaN.
	Params   []any
	Measures []float64
}

func (s Sweep) columns() []string {
	all := distinct([]string{"sweep", "run", "point", "seed"}, s.Params, nil, s.Measures)
	return append(all[1:], all[0])
}

// A backend is a file of results.
type backend interface {
	// scan calls f with each whole row's run, point and measures, and its fingerprint.
	scan(f func(r Result, fingerprint string) error) error
	add(Result) error
	// flush makes what has been added outlast the process.
	flush() error
	close() error
}

// Results is a sweep's file, CSV or SQLite, which grows a row at a time. However the
// program ends, the file has a run of whole rows from which the sweep can go on.
type Results struct {
	// Done counts the rows in the file.
	Done int

	backend backend
	flushed time.Time
}

// OpenResults creates the file, or checks that it holds the start of this very sweep.
// It never changes a file that holds anything else.
func OpenResults(path string, s Sweep) (*Results, error) {
	r := &Results{flushed: time.Now()}
	s.Fingerprint = fmt.Sprintf("v%d-%s", format, s.Fingerprint)
	var err error
	switch ext := strings.ToLower(filepath.Ext(path)); {
	case ext == ".csv":
		r.backend, err = openCSV(path, s)
	case IsDatabase(path):
		r.backend, err = openSQLite(path, s)
	default:
		return nil, fmt.Errorf("%s: the name must end in .csv, .db or .sqlite", path)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	err = r.backend.scan(func(row Result, fingerprint string) error {
		if fingerprint != s.Fingerprint {
			var version int
			if _, err := fmt.Sscanf(fingerprint, "v%d-", &version); err == nil && version > format {
				return otherFormat(version)
			}
			return errOtherSweep
		} else if row.Run != s.First+r.Done || r.Done == s.Count {
			return fmt.Errorf("it has run %d where this sweep has run %d: it is another shard, or has been edited; nothing was written", row.Run, s.First+r.Done)
		}
		r.Done++
		return nil
	})
	if err != nil {
		_ = r.backend.close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

var errOtherSweep = errors.New("it holds something other than this sweep, with these files, settings and seed; nothing was written")

// Add appends the next row.
func (r *Results) Add(row Result) error {
	if err := r.backend.add(row); err != nil {
		return err
	}
	if r.Done++; time.Since(r.flushed) < time.Second/4 {
		return nil
	}
	r.flushed = time.Now()
	return r.backend.flush()
}

// Each calls f with every row of the file, without its seed and params.
func (r *Results) Each(f func(Result)) error {
	if err := r.backend.flush(); err != nil {
		return err
	}
	return r.backend.scan(func(row Result, _ string) error { f(row); return nil })
}

// Close writes what is left.
func (r *Results) Close() error {
	err := r.backend.flush()
	if closeErr := r.backend.close(); err == nil {
		err = closeErr
	}
	return err
}
