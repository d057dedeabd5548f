package viewtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

func TestAStalledOrVanishedClientHoldsUpNoRun(t *testing.T) {
	v := serve(t, "schelling", "--set", "size=large")
	stalled, vanished := dial(t, v.url), dial(t, v.url)
	for range 200 { // whose answers are far more than a socket holds, and are never read
		check(t, stalled.Write(t.Context(), websocket.MessageText, []byte(`{"op": "frame", "fresh": true}`)))
	}
	check(t, vanished.Write(t.Context(), websocket.MessageText, []byte(`{"op": "play", "speed": 10}`)))
	_, _, err := vanished.Read(t.Context())
	check(t, err)
	check(t, vanished.CloseNow())
	for v.ask("state")["done"] != true {
		time.Sleep(50 * time.Millisecond)
	}
	if got, want := v.ask("digest")["digest"], output(t, folk("run", "schelling", "--set", "size=large"))["digest"]; got != want {
		t.Errorf("the digest is %v, want %v", got, want)
	}
}

func TestASaveIsViewedFromWhereItStands(t *testing.T) {
	save := filepath.Join(t.TempDir(), "kept")
	saved := output(t, folk("run", "hole", "--until", "30", "--save", save))
	p := view(t, save)
	if p.awaitText("#time", "30.00 s"); p.ask("digest")["digest"] != saved["digest"] {
		t.Error("it differs from the save")
	}
	p.awaitText("#legend", "charm")
	p.awaitText("#legend", "wall")
}

const blinker = `[top]
components : life

[life]
type : cell
dim : (5,7)
delay : transport
defaultDelayTime : 100
border : wrapped
neighbors : life(-1,-1) life(-1,0) life(-1,1) life(0,-1) life(0,0) life(0,1) life(1,-1) life(1,0) life(1,1)
initialvalue : 0
initialrowvalue : 2 0011100
localtransition : rules

[rules]
rule : 1 100 { trueCount = 3 or ((0,0) = 1 and trueCount = 4) }
rule : 0 100 { t }
`

func TestACellModelIsViewedInItsPalette(t *testing.T) {
	dir := write(t, t.TempDir(), "life.ma", blinker, "life.pal", "[-0.5;0.5] 250 250 250\n[0.5;1.5] 10 20 200\n")
	p := view(t, filepath.Join(dir, "life.ma"))
	p.awaitColour(0.5, 0.5, 10, 20, 200)
	p.awaitColour(0.5, 0.33, 250, 250, 250)
	p.ask("run", object{"until": 0.15})
	p.awaitColour(0.5, 0.33, 10, 20, 200)
}

func TestAMapIsViewedWithItsTilesAndObjects(t *testing.T) {
	p := view(t, "../../examples/hole/hole.tmx")
	p.awaitText("h1", "hole.tmx")
	p.await(`$("input[name='page:art']")?.checked && $("input[name='page:marks']").checked`)
}

func TestASocietyShowsOnlyItsNetworks(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "folk.society")
	output(t, folk("society", "medieval", "--people", "60", "--out", saved))
	config := filepath.Join(write(t, t.TempDir(), "small.yaml", "preset: medieval\npeople: 40\n"), "small.yaml")
	for _, name := range []string{"medieval", config} {
		if views := serve(t, name, "--set", "people=40").ask("networks")["views"].([]any); len(views) == 0 {
			t.Errorf("%s has no networks", name)
		}
	}
	p := view(t, saved)
	p.await(`$("#networks canvas")?.checkVisibility() && !$("footer").checkVisibility()`)
}

func TestWhatCannotBeViewedIsRefusedBeforeListening(t *testing.T) {
	dir := write(t, t.TempDir(), "bad.folk", "nonsense", "bad.ma", "[top]\ncomponents : gone\n", "bad.tmx", "<map", "bad.yaml", "format: 1\nkinds: 3\n")
	for name, want := range map[string]string{
		"bad.folk": "not a Folkwork save", "bad.ma": "bad.ma:2", "bad.tmx": "bad.tmx:1", "bad.yaml": "bad.yaml:2",
		"dule": `"duel"`, "gone.ma": "gone.ma",
	} {
		cmd := folk("view", "--no-open", name)
		cmd.Dir, cmd.Stderr = dir, nil
		cmd.Path, _ = os.Executable()
		if text, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(text), want) {
			t.Errorf("%s gives %v and %q, want %q", name, cmd.ProcessState, text, want)
		}
	}
}
