package cli

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/nav"
	"github.com/folkwork/folkwork/terrain"
)

const picturePixels = 1200

type pathFlags struct {
	from, to                tileFlag
	scen, png, level, moves string
	walls                   []string
	directions              int
	mesh                    bool
	clearance               float64
}

// A tileFlag is a tile written X,Y.
type tileFlag image.Point

func (f *tileFlag) Type() string   { return "X,Y" }
func (f *tileFlag) String() string { return "" }

func (f *tileFlag) Set(text string) (err error) {
	x, y, _ := strings.Cut(text, ",")
	if f.X, err = strconv.Atoi(strings.TrimSpace(x)); err == nil {
		f.Y, err = strconv.Atoi(strings.TrimSpace(y))
	}
	if err != nil {
		return errors.New("a tile is two whole numbers, such as 3,12")
	}
	return nil
}

func (a *app) pathCommand() *cobra.Command {
	var f pathFlags
	cmd := &cobra.Command{
		Use: "path MAP", Short: "Find shortest paths on a map", Args: cobra.ExactArgs(1),
		Example: "  folk path keep.tmx --walls Walls --from 2,3 --to 40,18 --png way.png\n  folk path arena.map --scen arena.map.scen",
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case f.directions != 4 && f.directions != 8:
				return usagef("--directions is 4 or 8, not %d", f.directions)
			case cmd.Flags().Changed("clearance") && !f.mesh:
				return usagef("--clearance needs --mesh")
			case !(f.clearance >= 0 && f.clearance <= terrain.MaxSide):
				return usagef("--clearance is from 0 to %d tiles, not %v", terrain.MaxSide, f.clearance)
			}
			return a.findPaths(args[0], &f)
		},
	}
	flags := cmd.Flags()
	flags.Var(&f.from, "from", "the tile to start at; 0,0 is the top left")
	flags.Var(&f.to, "to", "the tile to reach")
	flags.StringVar(&f.scen, "scen", "", "answer every query in a Moving AI scenario `FILE`")
	flags.StringVar(&f.png, "png", "", "draw the map and the paths in `FILE`")
	flags.StringVar(&f.level, "level", "", "the `NAME` of an LDtk level (default: the first)")
	flags.StringArrayVar(&f.walls, "walls", nil, "treat whatever is on this `LAYER` as wall (repeatable)")
	flags.StringVar(&f.moves, "moves", terrain.Ground, "the `WAY` of moving: ground, water or air")
	flags.IntVar(&f.directions, "directions", 8, "step in `N` directions: 4 or 8")
	flags.BoolVar(&f.mesh, "mesh", false, "go at any angle, over a navigation mesh")
	flags.Float64Var(&f.clearance, "clearance", 0, "keep so many `TILES` from walls on the mesh")
	cmd.MarkFlagsRequiredTogether("from", "to")
	cmd.MarkFlagsOneRequired("from", "scen")
	cmd.MarkFlagsMutuallyExclusive("from", "scen")
	cmd.MarkFlagsMutuallyExclusive("mesh", "directions")
	return cmd
}

func (f *pathFlags) terrain(fsys fs.FS, name string) (*terrain.Map, error) {
	file, err := mapfile.Load(fsys, name)
	if err != nil {
		return nil, err
	}
	level, err := file.Level(f.level)
	if err != nil {
		return nil, err
	}
	var rules mapfile.Rules
	for _, layer := range f.walls {
		rules.Tiles = append(rules.Tiles, mapfile.TileRule{Match: mapfile.Match{Layer: layer}, Type: "wall"})
	}
	return level.Terrain(rules)
}

// queries returns those that the flags ask for, all of them on the map.
func (f *pathFlags) queries(m *terrain.Map, open func(top, name string) fs.FS) (queries []mapfile.Query, err error) {
	if f.scen == "" {
		queries = []mapfile.Query{{From: image.Point(f.from), To: image.Point(f.to)}}
	} else if queries, err = readWithNeighbours(f.scen, open, mapfile.LoadQueries); err != nil {
		return nil, err
	}
	for _, q := range queries {
		for _, p := range []image.Point{q.From, q.To} {
			if _, ok := m.Wrap(p); !ok {
				return nil, problem.Place{File: f.scen, Line: q.Line}.Errorf("the tile %d,%d is off the map, which is %d x %d", p.X, p.Y, m.Width(), m.Height())
			}
		}
	}
	return queries, nil
}

// A pathfinder returns a path, start included, which is valid until the next.
type pathfinder func(from, to image.Point) (path []terrain.Vec, length float64, ok bool)

func (f *pathFlags) pathfinder(m *terrain.Map) (pathfinder, error) {
	ways := map[string]float64{}
	for _, t := range m.Types() {
		maps.Copy(ways, t.Cost)
	}
	if ways[f.moves] == 0 {
		return nil, usagef("unknown way of moving %q%s", f.moves, problem.Hint(f.moves, slices.Sorted(maps.Keys(ways))))
	}
	grid, err := nav.NewGrid(nav.GridSpec{Width: m.Width(), Height: m.Height(), Costs: m.Costs(f.moves), FourWay: f.directions == 4})
	if err != nil {
		return nil, err
	}
	var searcher nav.Searcher
	var path []terrain.Vec
	if f.mesh {
		mesh, err := grid.Mesh(f.clearance)
		return func(from, to image.Point) (_ []terrain.Vec, length float64, ok bool) {
			path, length, ok = searcher.MeshPath(append(path[:0], terrain.Centre(from)), mesh, terrain.Centre(from), terrain.Centre(to))
			return path, length, ok
		}, err
	}
	var tiles []image.Point
	return func(from, to image.Point) (_ []terrain.Vec, length float64, ok bool) {
		tiles, length, ok = searcher.Path(append(tiles[:0], from), grid, from, to)
		path = path[:0]
		for _, p := range tiles {
			path = append(path, terrain.Centre(p))
		}
		return path, length, ok
	}, nil
}

func (a *app) findPaths(name string, f *pathFlags) error {
	m, err := readWithNeighbours(name, a.aroundMap, f.terrain)
	if err != nil {
		return err
	}
	queries, err := f.queries(m, a.beside)
	if err != nil {
		return err
	}
	find, err := f.pathfinder(m)
	if err != nil {
		return err
	}
	a.noteDoubts(m, queries, f)
	lengths := make([]*float64, len(queries)) // nil where there is no way
	var paths [][]terrain.Vec
	start := time.Now()
	for i, q := range queries {
		if path, length, ok := find(q.From, q.To); ok {
			if lengths[i] = &length; f.scen == "" || f.png != "" {
				paths = append(paths, slices.Clone(path))
			}
		}
		if err := a.ctx.Err(); err != nil {
			return err
		}
	}
	took := time.Since(start)
	if f.png != "" {
		if err := atomicfile.Write(f.png, func(w io.Writer) error { return png.Encode(w, m.Picture(picturePixels, paths...)) }); err != nil {
			return err
		}
	}
	result := object{{"lengths", lengths}, {"seconds", took.Seconds()}}
	if f.scen != "" {
		return a.print(result, func(w io.Writer) { printQueries(w, queries, lengths, took) })
	}
	points := f.points(slices.Concat(paths...))
	return a.print(append(result, member{"path", points}), func(w io.Writer) { f.printPath(w, m, points, lengths[0]) })
}

// noteDoubts points out input that is legal but probably not what was meant.
func (a *app) noteDoubts(m *terrain.Map, queries []mapfile.Query, f *pathFlags) {
	if q := queries[0]; f.scen != "" && (q.Width != m.Width() || q.Height != m.Height()) {
		fmt.Fprintf(a.stderr, "note: %s is meant for a map of %d x %d, but this one is %d x %d\n", f.scen, q.Width, q.Height, m.Width(), m.Height())
	}
	if !slices.Contains(m.Costs(f.moves), 0) {
		fmt.Fprintln(a.stderr, "note: nothing on this map is in the way; 'folk map' lists its layers, and --walls LAYER makes one a wall")
	}
}

// points gives a path as the user would: tiles on a grid, and positions on a mesh.
func (f *pathFlags) points(path []terrain.Vec) (points [][2]float64) {
	for _, v := range path {
		if !f.mesh {
			v = terrain.Vec{X: math.Floor(v.X), Y: math.Floor(v.Y)}
		}
		points = append(points, [2]float64{v.X, v.Y})
	}
	return points
}

func (f *pathFlags) printPath(w io.Writer, m *terrain.Map, points [][2]float64, length *float64) {
	if length == nil {
		fmt.Fprintf(w, "There is no way from %d,%d to %d,%d.\n", f.from.X, f.from.Y, f.to.X, f.to.Y)
		for _, p := range []tileFlag{f.from, f.to} {
			if t := m.Types()[m.At(image.Point(p))]; t.Cost[f.moves] == 0 {
				fmt.Fprintf(w, "The tile %d,%d is %s.\n", p.X, p.Y, t.Name)
			}
		}
		return
	}
	fmt.Fprintf(w, "Length %s, with %s:\n ", figure(*length, 7), count(max(len(points)-2, 0), "turn"))
	for _, p := range points {
		fmt.Fprintf(w, " %s,%s", figure(p[0], 7), figure(p[1], 7))
	}
	fmt.Fprintln(w)
}

func printQueries(w io.Writer, queries []mapfile.Query, lengths []*float64, took time.Duration) {
	var same, shorter, longer, none int
	for i, length := range lengths {
		switch {
		case length == nil:
			none++
		case math.Abs(*length-queries[i].Length) <= 0.01:
			same++
		case *length < queries[i].Length:
			shorter++
		default:
			longer++
		}
	}
	fmt.Fprintf(w, "%s in %s s, %s µs each.\n", count(len(queries), "path"), figure(took.Seconds(), 3), figure(1e6*took.Seconds()/float64(len(queries)), 3))
	printTable(w, [][]string{
		{"as long as the file says", strconv.Itoa(same)}, {"shorter", strconv.Itoa(shorter)},
		{"longer", strconv.Itoa(longer)}, {"no way", strconv.Itoa(none)},
	})
}
