package bench

import (
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
)

// A model runs once with a seed, and gives its measures.
type model func(seed uint64) map[string]*float64

// peer starts one of the models in peers/ under the Python that FOLK_PYTHON names.
func peer(tb testing.TB, name string, params map[string]any) model {
	python := os.Getenv("FOLK_PYTHON")
	if python == "" {
		tb.Skip("set FOLK_PYTHON to a Python that has mesa 3.3.1, simpy 4.1.2 and networkx")
	}
	cmd := exec.Command(python, "-B", "peers/serve.py", name)
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	must(tb, err)
	out, err := cmd.StdoutPipe()
	must(tb, err)
	must(tb, cmd.Start())
	tb.Cleanup(func() { in.Close(); must(tb, cmd.Wait()) })
	requests, replies := json.NewEncoder(in), json.NewDecoder(out)
	run := func(seed uint64) (measures map[string]*float64) {
		must(tb, requests.Encode(map[string]any{"seed": seed, "params": params}))
		must(tb, replies.Decode(&measures))
		return measures
	}
	run(0) // its imports are not part of the work
	return run
}

func ours(tb testing.TB, name string, params map[string]any) model {
	run := example(tb, name, params).Start(0)
	run.Record(func(folkwork.Sample) error { return nil })
	return func(seed uint64) map[string]*float64 {
		run.Reset(seed)
		must(tb, run.Finish())
		measures := map[string]*float64{}
		for i, measure := range run.Scenario().Measures() {
			x, present, err := run.Number(i)
			if must(tb, err); present {
				measures[measure] = &x
			}
		}
		return measures
	}
}

var pairs = []struct {
	title, example string
	params         map[string]any
	runs           int
}{
	{"Clinic", "clinic", map[string]any{}, 30},
	{"ClinicWithTriage", "clinic", map[string]any{"patience": 300, "urgent": 0.3, "night": 1}, 30},
	{"Epidemic", "epidemic", map[string]any{}, 100},
}

func TestPeersAgree(t *testing.T) {
	for _, pair := range pairs {
		var seen [2]map[string][]float64
		for i, run := range []model{ours(t, pair.example, pair.params), peer(t, pair.example, pair.params)} {
			seen[i] = map[string][]float64{}
			for seed := range pair.runs {
				for name, x := range run(uint64(seed)) {
					if x != nil {
						seen[i][name] = append(seen[i][name], *x)
					}
				}
			}
		}
		for name, values := range seen[0] {
			a, va := stat.MeanVariance(values, nil)
			b, vb := stat.MeanVariance(seen[1][name], nil)
			if t.Logf("%s %s: %.4g and %.4g", pair.title, name, a, b); !(math.Abs(a-b) <= 4*math.Sqrt((va+vb)/float64(pair.runs))) {
				t.Errorf("%s: %s differs", pair.title, name)
			}
		}
	}
}

func TestOursAreAtMostAQuarterLonger(t *testing.T) {
	size := func(fsys fs.FS, names ...string) (lines, characters float64) {
		for _, name := range names {
			text, err := fs.ReadFile(fsys, name)
			must(t, err)
			for line := range strings.Lines(string(text)) {
				if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "--") && !strings.HasPrefix(line, `"""`) {
					lines, characters = lines+1, characters+float64(len(line))
				}
			}
		}
		return lines, characters
	}
	for _, name := range []string{"clinic", "epidemic"} {
		lines, characters := size(examples.FS, name+"/world.yaml", name+"/"+name+".lua")
		peerLines, peerCharacters := size(os.DirFS("peers"), name+".py")
		t.Logf("%s: %v lines against %v, and %v characters against %v", name, lines, peerLines, characters, peerCharacters)
		if lines > 1.25*peerLines || characters > 1.25*peerCharacters {
			t.Errorf("%s is too long", name)
		}
	}
}

// BenchmarkPeers gives the time of a run, set-up included, here and in SimPy or Mesa.
func BenchmarkPeers(b *testing.B) {
	for _, pair := range pairs {
		b.Run(pair.title, func(b *testing.B) {
			var rounds []func() float64
			for _, run := range []model{ours(b, pair.example, pair.params), peer(b, pair.example, pair.params)} {
				var seed uint64
				rounds = append(rounds, func() float64 {
					const runs = 8
					for range runs {
						seed++
						run(seed)
					}
					return runs
				})
			}
			compare(b, "run", []string{"lua", "peer"}, rounds)
		})
	}
}
