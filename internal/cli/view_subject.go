package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
	"github.com/folkwork/folkwork/internal/folder"
	"github.com/folkwork/folkwork/internal/protocol"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/society"
)

// A subject is a sort of thing that can be viewed.
type subject int

const (
	aScenario subject = iota
	aSave
	aCellModel
	aMap
	aSociety
)

// subjectOf tells what a name stands for. What it cannot tell is taken for a scenario, whose
// loading says what is wrong.
func subjectOf(name string) subject {
	info, err := os.Stat(name)
	if err != nil && slices.Contains(society.Presets(), name) {
		return aSociety
	} else if builtIn, _ := findScenario(name); err != nil || info.IsDir() || builtIn != nil {
		return aScenario
	}
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	switch start := startOf(name); {
	case bytes.HasPrefix(start, []byte("FOLKSAVE")) || extension == ".folk":
		return aSave
	case bytes.HasPrefix(start, []byte("folkwork society")) || extension == ".society":
		return aSociety
	case extension == ".ma":
		return aCellModel
	case extension != ".yaml" && extension != ".yml":
		return aMap
	case configuresSociety(name):
		return aSociety
	}
	return aScenario
}

func startOf(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 16)) // whatever opens it next reports any fault
	return start
}

// configuresSociety reports whether a YAML file is sound, and has none of a scenario's keys.
func configuresSociety(path string) bool {
	text, err := textfile.ReadFile(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return false
	}
	root, err := yamlfile.Parse(path, text)
	return err == nil && root.IsMap() && !slices.ContainsFunc(root.Entries(), func(e yamlfile.Entry) bool {
		return slices.Contains(strings.Fields("format script kinds params map world measures society"), e.Name)
	})
}

// madeUp is the name of the YAML file of a scenario that is made round one of the user's files.
const madeUp = "(view).yaml"

// A staged folder is one of the user's, with a made-up scenario in it.
type staged struct{ folder, yaml fs.FS }

func (s staged) Open(name string) (fs.File, error) {
	if name == madeUp {
		return s.yaml.Open(name)
	}
	return s.folder.Open(name)
}

func stage(files fs.FS, scenario object) (protocol.Source, error) {
	yaml, err := json.MarshalIndent(append(object{{"format", 1}}, scenario...), "", " ")
	return protocol.Source{FS: staged{files, fstest.MapFS{madeUp: {Data: yaml}}}, Path: madeUp}, err
}

// stageMap makes a scenario of a map, in which each level can be chosen.
func (a *app) stageMap(path string) (protocol.Source, error) {
	f, err := readWithNeighbours(path, a.aroundMap, loadMap)
	if err != nil {
		return protocol.Source{}, err
	}
	whole, err := filepath.Abs(path)
	if err != nil {
		return protocol.Source{}, err
	}
	top := filepath.Dir(filepath.Dir(filepath.Dir(whole))) // a tileset may be in a neighbouring folder
	name, err := filepath.Rel(top, whole)
	if err != nil {
		return protocol.Source{}, err
	}
	scenario, file := object{{"name", filepath.Base(path)}}, object{{"file", filepath.ToSlash(name)}}
	if len(f.Levels) > 1 {
		var levels []string
		for _, level := range f.Levels {
			levels = append(levels, level.Name)
		}
		scenario = append(scenario, member{"params", object{{"level", object{{"choices", levels}}}}})
		file = append(file, member{"level", "params.level"})
	}
	return stage(folder.AroundMap(top, filepath.ToSlash(name)), append(scenario, member{"map", file}))
}

// stageCells makes a scenario of a cell model, with a layer for the port that folk cells draws.
// Its params choose another space, port or plane.
func (a *app) stageCells(path, events string, chosen map[string]any) (protocol.Source, error) {
	model, err := a.loadCells(&cellsFlags{model: path, options: cdpp.Options{Events: events}})
	if err != nil {
		return protocol.Source{}, err
	}
	f := cellsOutputFlags{}
	f.space, _ = chosen["space"].(string)
	f.port, _ = chosen["port"].(string)
	at, port, err := f.subject(model.Spaces())
	if err != nil {
		return protocol.Source{}, err
	}
	delete(chosen, "space")
	delete(chosen, "port")
	space := model.Spaces()[at]
	layer := object{{"file", filepath.Base(path)}, {"space", space.Name}, {"port", space.Ports[port].Name}}
	if events != "" {
		within, err := filepath.Rel(filepath.Dir(path), events)
		if _, missing := os.Stat(events); missing != nil {
			within, err = events, nil // it is beside the model
		}
		if err != nil || !filepath.IsLocal(within) {
			return protocol.Source{}, fmt.Errorf("%s must be in the model's folder to be viewed", events)
		}
		layer = append(layer, member{"events", filepath.ToSlash(within)})
	}
	if plane, ok := chosen["plane"].(string); ok {
		delete(chosen, "plane")
		layer = append(layer, member{"plane", json.RawMessage("[" + plane + "]")})
	}
	colours, err := coloursBeside(path)
	if err != nil {
		return protocol.Source{}, err
	}
	size := append(slices.Clone(space.Size), 1)
	return stage(folder.Beside(filepath.Dir(path), filepath.Base(path)), object{
		{"name", filepath.Base(path)}, {"map", object{{"size", []int{size[1], size[0]}}}}, {"cells", object{{"cells", layer}}},
		{"measures", object{{"sum", "layers.cells:sum()"}}},
		{"view", object{{"speed", tempo(model)}, {"layers", object{{"cells", colours}}}}},
	})
}

// coloursBeside returns the view of a model's layer, with the palette that is beside it if any.
func coloursBeside(model string) (object, error) {
	path := paletteBeside(model)
	if path == "" {
		return object{{"shown", true}}, nil
	}
	palette, err := cdpp.ReadPalette(folder.Dir(filepath.Dir(path)), filepath.Base(path))
	var swatches object
	for _, band := range palette[:min(len(palette), 250)] {
		values := fmt.Sprint(band.Low, " .. ", band.High)
		if !slices.ContainsFunc(swatches, func(m member) bool { return m.key == values }) {
			swatches = append(swatches, member{values, fmt.Sprintf("#%02x%02x%02x", band.Colour.R, band.Colour.G, band.Colour.B)})
		}
	}
	return object{{"colours", swatches}}, within(filepath.Dir(path), err, "")
}

// tempo returns the speed at which a model's first instants take a few seconds.
func tempo(model *cells.Model) float64 {
	const instants, seconds = 24, 3
	run := model.Start(1)
	for range instants {
		if next, ok := run.Next(); !ok || run.Evaluations() > 1e6 || run.Advance(next) != nil {
			break
		}
	}
	speed := max(float64(run.Now())/1e6/seconds, 0.001)
	unit := math.Pow(10, math.Floor(math.Log10(speed)))
	return math.Round(speed/unit) * unit
}
