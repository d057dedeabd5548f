package cli_test

import (
	"os"
	"strings"
	"testing"
)

func TestCompletion(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{"new dunes --from walkers", "new dump"} {
		if status, _, stderr := folk(line); status != 0 {
			t.Fatal(stderr)
		}
	}
	if err := os.Remove("dump/world.yaml"); err != nil {
		t.Fatal(err)
	}
	// Cobra's directives are 0 to fall back on files, 4 for none, 6 for no space after, and 16 for folders.
	for typed, want := range map[string]string{
		"ed":                                   "editor :4",
		"run du":                               "duel dunes :0",
		"run ./":                               ":0",
		"run duel ":                            ":4",
		"serve duel wo":                        "wolfsheep :0",
		"why duel ":                            "warrior hero villain :4",
		"run duel --set ch":                    "cheat= :6",
		"run dunes --set wa":                   "walkers= :6",
		"run nowhere --set ":                   ":6",
		"run --set ":                           ":6",
		"run schelling --set size=":            "size=small size=large :4",
		"run hunt --set cooperate=t":           "cooperate=true :4",
		"run dunes --set map=dump/m":           "map=dump/main.lua :6",
		"run town --data s":                    "society= :6",
		"run duel --save ":                     ":0",
		"run duel --tables ":                   ":16",
		"run duel --limit ag":                  "agents= :6",
		"run duel --seed ":                     ":4",
		"estimate duel --measure hero":         "hero_wins hero_hp :4",
		"tune duel --vary ch":                  "cheat= :6",
		"tune duel --goal hero_w":              "hero_wins :6",
		"new x --from h":                       "hole hunt :4",
		"society me":                           "medieval :0",
		"society --model m":                    "monadic mixed :4",
		"society --relation s":                 "spouse sibling :4",
		"society --set friends.r":              "friends.rho= :6",
		"society --set deaths.by=":             "deaths.by=table deaths.by=lifespan :4",
		"path map.txt --directions ":           "8 4 :4",
		"path map.txt --moves ":                "ground water air :4",
		"ties contacts.csv --scan 1 --rules p": "paper1 paper2 :0",
	} {
		_, stdout, _ := folk("__completeNoDesc", strings.Split(typed, " ")...)
		if got := strings.Join(strings.Fields(stdout), " "); got != want {
			t.Errorf("%q is completed with %q, want %q", typed, got, want)
		}
	}
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		if _, script, stderr := folk("completion", shell); !strings.Contains(script, "__complete") {
			t.Errorf("there is no script for %s: %s", shell, stderr)
		}
	}
}
