package protocol

import (
	"encoding/binary"
	"image"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/sim"
)

// A viewer is a party whose session has a clock that the test moves. Each reading takes a
// millisecond, so that all work seems costly.
type viewer struct {
	party
	now *time.Duration
}

func newViewer(t *testing.T, source Source) viewer {
	t.Helper()
	now := new(time.Duration)
	s := NewSession(Options{Watch: true, Workers: 1, Clock: func() time.Duration { *now += time.Millisecond; return *now }})
	t.Cleanup(s.Close)
	check(t, s.Open(source, 1))
	return viewer{party{s.Client(), t}, now}
}

func viewing(t *testing.T, example string) viewer {
	t.Helper()
	return newViewer(t, Source{FS: examples.FS, Path: example})
}

// onDisk writes files, given as names and texts in turn, into a folder.
func onDisk(t *testing.T, dir string, files ...string) Source {
	t.Helper()
	for pair := range slices.Chunk(files, 2) {
		check(t, os.WriteFile(filepath.Join(dir, pair[0]), []byte(pair[1]), 0o666))
	}
	return Source{Path: dir}
}

// idle lets real time pass, with a tick each tenth of a second.
func (v viewer) idle(d time.Duration) {
	for end := *v.now + d; *v.now < end; v.Tick() {
		*v.now += 100 * time.Millisecond
	}
}

// A readFrame is a frame as a client reads it.
type readFrame struct {
	Time, Start, Horizon      float64
	Epoch, Wait               int
	Playing, Ended, Fresh     bool
	Looks                     []spelledLook
	Agents, Gone              []byte
	Captions                  []caption
	Sheets                    map[string]struct{ Runs []byte }
	Paths                     [][]float64
	Failure, Problem, Warning *Error
}

func (p party) frame(args ...object) (f readFrame) {
	p.t.Helper()
	p.into(&f, "frame", args...)
	return f
}

// A mirror is what a client makes of its frames.
type mirror struct {
	places map[uint32][2]float32
	sheets map[string][]byte
}

func (m *mirror) take(f readFrame, tiles int) {
	le := binary.LittleEndian
	if f.Fresh {
		*m = mirror{map[uint32][2]float32{}, map[string][]byte{}}
	}
	for id := range slices.Chunk(f.Gone, 4) {
		delete(m.places, le.Uint32(id))
	}
	for g := range slices.Chunk(f.Agents, 20) {
		m.places[le.Uint32(g)] = [2]float32{math.Float32frombits(le.Uint32(g[4:])), math.Float32frombits(le.Uint32(g[8:]))}
	}
	for name, patch := range f.Sheets {
		if m.sheets[name] == nil {
			m.sheets[name] = make([]byte, tiles)
		}
		for runs := patch.Runs; len(runs) > 0; {
			runs = runs[8+copy(m.sheets[name][le.Uint32(runs):], runs[8:][:le.Uint32(runs[4:])]):]
		}
	}
}

func TestFramesAddUpToWhatIsInView(t *testing.T) {
	v, luck := viewing(t, "wildfire"), chance.New(5)
	var m mirror
	for range 60 {
		if luck.Float64() < 0.2 {
			v.ask("seek", object{"time": luck.Float64() * v.run.Now().Seconds()})
		} else {
			v.ask("advance", object{"by": 4 * luck.Float64()})
		}
		x, y := int(luck.Float64()*30), int(luck.Float64()*15)
		view, land := image.Rect(x, y, x+10, y+9), v.run.Map()
		args := object{"view": []int{x, y, x + 9, y + 8}, "overlays": []string{"layer:smoke"}}
		m.take(v.frame(args), land.Width()*land.Height())

		poses, err := v.allPoses("")
		check(t, err)
		want := map[uint32][2]float32{}
		for _, p := range poses {
			if image.Pt(int(p.X), int(p.Y)).In(view.Inset(-margin)) {
				want[p.ID] = [2]float32{float32(p.X), float32(p.Y)}
			}
		}
		if !maps.Equal(m.places, want) {
			t.Fatalf("at %v in %v the client has %v, want %v", v.run.Now(), view, m.places, want)
		}
		for i := range view.Dx() * view.Dy() {
			p := view.Min.Add(image.Pt(i%view.Dx(), i/view.Dx()))
			at, tile := p.Y*land.Width()+p.X, byte(0)
			if m.sheets["tiles"] != nil {
				tile = m.sheets["tiles"][at]
			}
			smoke := float64(m.sheets["layer:smoke"][at]-1) / 254 * 3
			if tile != byte(land.At(p)) || math.Abs(smoke-min(land.Layer("smoke").At(p), 3)) > 0.01 {
				t.Fatalf("at %v the client has the tile %d and the smoke %v at %v", v.run.Now(), tile, smoke, p)
			}
		}
		if again := v.frame(args); len(again.Agents)+len(again.Gone)+len(again.Sheets)+len(again.Looks)+len(again.Captions) > 0 {
			t.Fatalf("nothing has changed, and a frame has %+v", again)
		}
	}
}

func TestWatchingChangesNoRun(t *testing.T) {
	for _, name := range examples.Names() {
		t.Run(name, func(t *testing.T) {
			v := viewing(t, name)
			v.ask("scene")
			v.ask("play", object{"speed": 3 * v.speed()})
			for i := range 12 {
				v.idle(200 * time.Millisecond)
				selected := 1 + v.world.Count(nil)*i/12
				if f := v.frame(object{"overlays": v.overlayNames(), "selected": selected}); f.Warning != nil || f.Failure != nil {
					t.Fatalf("the frame has %v, %v", f.Warning, f.Failure)
				} else if warning := v.ask("panel")["warning"]; warning != nil {
					t.Fatal(warning)
				}
				v.ask("series")
			}
			plain := plainRun(t, name, 1)
			if check(t, plain.RunUntil(v.run.Now())); plain.Digest() != v.digest() || v.run.Events() == 0 {
				t.Errorf("after %d events the watched run differs from a plain one", v.run.Events())
			}
		})
	}
}

func TestOverlaysShowWhatTheEngineKnows(t *testing.T) {
	v := viewing(t, "hunt")
	v.ask("advance", object{"by": 10})
	land := v.run.Map()
	var m mirror
	var wolf sim.Agent
	for wolf = range v.world.Agents(v.built.Model.KindNamed("wolf")) {
		if v.land.Walking(wolf) {
			break
		}
	}
	f := v.frame(object{"overlays": []string{"fog", "influence", "smell:musk"}, "selected": wolf.ID()})
	m.take(f, land.Width()*land.Height())
	here, at := v.land.Tile(wolf), v.land.Position(wolf)
	own := here.Y*land.Width() + here.X
	if seen := strings.Count(string(m.sheets["fog"]), "\x00"); seen < 20 || seen > 400 { // it sees 11 tiles
		t.Errorf("the wolf sees %d tiles", seen)
	}
	if m.sheets["smell:musk"][own] < 100 || m.sheets["influence"][own] == 0 {
		t.Errorf("where the wolf is, the musk is %d and the influence %d", m.sheets["smell:musk"][own], m.sheets["influence"][own])
	}
	if len(f.Paths) != 1 || math.Hypot(f.Paths[0][0]-at.X, f.Paths[0][1]-at.Y) > 1e-4 {
		t.Errorf("the wolf is at %v, and the paths are %v", at, f.Paths)
	}
	if cells := v.ask("mesh", object{"kind": "wolf"})["cells"].([]any); len(cells) < 10 {
		t.Errorf("the mesh has %d cells", len(cells))
	}
	v.refused(Invalid, "frame", object{"overlays": []string{"smell:roses"}})
	v.refused(BadRequest, "frame", object{"view": []int{1, 2}})
	v.refused(Invalid, "mesh", object{"kind": "pasture"})
}

func TestAFaultInTheViewIsAWarning(t *testing.T) {
	v := newViewer(t, onDisk(t, t.TempDir(), "s.lua", `function setup() spawn("a") end`,
		"world.yaml", "format: 1\nscript: s.lua\nkinds: {a: {fields: {b: a}}}\nview:\n  kinds: {a: {label: me.b.b}}\n"))
	if f := v.frame(); len(f.Agents) != 20 || f.Warning == nil || f.Warning.Problems[0].Line != 5 {
		t.Errorf("the frame is %+v", f)
	}
}

func TestOnlyTheScenariosPicturesAreGiven(t *testing.T) {
	v := viewing(t, "hole")
	var a art
	if v.into(&a, "art"); len(a.Placed) < 12*v.run.Map().Width()*v.run.Map().Height() {
		t.Errorf("only %d tiles have pictures", len(a.Placed)/12)
	}
	for _, name := range []string{"creature.png", a.Pictures[0].Image} {
		var got struct{ Data []byte }
		want, err := examples.FS.ReadFile("hole/" + name)
		if v.into(&got, "image", object{"name": name}); err != nil || !slices.Equal(got.Data, want) {
			t.Errorf("%s differs: %v", name, err)
		}
	}
	for _, name := range []string{"hole.lua", "../hole/creature.png", "/creature.png", ".", ""} {
		v.refused(Refused, "image", object{"name": name})
	}

	outer := onDisk(t, t.TempDir(), "secret.png", "\x89PNG secret").Path
	inner := filepath.Join(outer, "inner")
	check(t, os.Mkdir(inner, 0o777))
	if err := os.Symlink(filepath.Join(outer, "secret.png"), filepath.Join(inner, "link.png")); err != nil {
		t.Skip(err)
	}
	v = newViewer(t, onDisk(t, inner, "world.yaml", `{format: 1, map: {size: 2}, kinds: {
		a: {body: {sprite: {image: ../secret.png}}}, b: {body: {sprite: {image: link.png}}}, c: {body: {sprite: {image: world.yaml}}}}}`))
	v.refused(Refused, "image", object{"name": "../secret.png"})
	v.refused(Invalid, "image", object{"name": "link.png"})
	v.refused(Invalid, "image", object{"name": "world.yaml"})
}

func replayed(t *testing.T, example string, run *folkwork.Run) *folkwork.Run {
	t.Helper()
	plain := plainRun(t, example, run.Seed(), run.Inputs()...)
	check(t, plain.RunUntil(run.Now()))
	return plain
}
