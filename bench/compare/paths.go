//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"

	"github.com/folkwork/folkwork/bench/models"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/nav"
)

// optimal counts a length that is the one stored for its query.
func optimal(outcomes models.Outcomes, q mapfile.Query, length float64) {
	if math.Abs(length-q.Length) <= 0.01 {
		outcomes["optimal"]++
	}
}

// paths times every query of a Moving AI map, but not reading it.
func (l *lab) paths(name string, quoted float64) func() (*match, error) {
	return func() (*match, error) {
		maps := os.DirFS(l.maps)
		spec, queries, err := models.MovingAI(maps, name)
		if err != nil {
			return nil, fmt.Errorf("give -maps the folder of the Moving AI maps: %w", err)
		}
		grid, err := nav.NewGrid(spec)
		if err != nil {
			return nil, err
		}
		ours := &side{name: "a query", target: target{cost: 1.2}, run: timed(func(uint64) (result, error) {
			var searcher nav.Searcher
			var path []image.Point
			r := result{Measures: models.Outcomes{}, units: float64(len(queries))}
			for _, q := range queries {
				var length float64
				path, length, _ = searcher.Path(path[:0], grid, q.From, q.To)
				optimal(r.Measures, q, length)
			}
			return r, nil
		})}
		m := &match{title: "Paths on " + name, ours: []*side{ours}, beside: &side{name: "Warthog", quoted: quoted}}
		m.expect(models.Outcomes{"optimal": float64(len(queries))})
		if l.warthog == "" {
			return m, nil
		}
		m.beside.run = func(uint64) (result, error) { return l.askWarthog(name, queries) }
		help, _ := l.execute(l.warthog, "--help") // without it, only the version goes unsaid
		if version := regexp.MustCompile(`version (\S+)`).FindSubmatch(help.output); version != nil {
			l.met("Warthog " + string(version[1]))
		}
		return m, l.unzip(maps, name+".map", name+".map.scen")
	}
}

func (l *lab) unzip(fsys fs.FS, names ...string) error {
	for _, name := range names {
		packed, err := fs.ReadFile(fsys, name+".gz")
		if err != nil {
			return err
		}
		unpacker, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return err
		}
		text, err := io.ReadAll(unpacker)
		if err != nil {
			return err
		}
		if err := l.write(name, text); err != nil {
			return err
		}
	}
	return nil
}

// askWarthog uses jps2, the faster of its two block searches that need no preprocessing.
// Warthog times each search by the clock, so on a busy machine the CPU time of its whole
// process is the lesser, and is taken instead.
func (l *lab) askWarthog(name string, queries []mapfile.Query) (result, error) {
	r := result{Measures: models.Outcomes{}, units: float64(len(queries))}
	done, err := l.execute(l.warthog, "--alg", "jps2", "--map", name+".map", "--scen", name+".map.scen")
	if err != nil {
		return r, err
	}
	reader := csv.NewReader(bytes.NewReader(done.output))
	reader.Comma = '\t'
	table, err := reader.ReadAll()
	if err != nil || len(table) != 1+len(queries) || !slices.Contains(table[0], "nanos") || !slices.Contains(table[0], "pcost") {
		return r, fmt.Errorf("it did not print the nanos and pcost of %d queries", len(queries))
	}
	for i, q := range queries {
		// What is not a number reads as 0, which is not the query's length.
		nanos, _ := strconv.ParseFloat(table[1+i][slices.Index(table[0], "nanos")], 64)
		length, _ := strconv.ParseFloat(table[1+i][slices.Index(table[0], "pcost")], 64)
		r.Seconds += nanos / 1e9
		optimal(r.Measures, q, length)
	}
	r.Seconds = min(r.Seconds, done.cpu)
	return r, nil
}
