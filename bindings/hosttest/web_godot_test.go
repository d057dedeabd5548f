//go:build hosts

package hosttest

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// godot runs a copy of the Godot project, and returns what its scripts print. Godot exits
// with 0 after a script that does not parse, and hangs after one that fails.
func godot(t *testing.T, env []string, args ...string) string {
	t.Helper()
	project := t.TempDir()
	for _, dir := range []string{"bindings/godot", "bindings/hosttest/testdata/godot"} {
		check(t, os.CopyFS(project, os.DirFS(inRepository(dir))))
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "godot3-server", append([]string{"--path", project}, args...)...)
	cmd.Env, cmd.Stderr = append(append(cmd.Environ(), "HOME="+t.TempDir(), "LANG=en_US.UTF-8"), env...), &stderr
	output, err := cmd.Output()
	if complaints := stderr.String(); err != nil || strings.Contains(complaints, "SCRIPT ERROR") || strings.Contains(complaints, "Folkwork:") {
		t.Fatalf("%s: %v\n%s%s", cmd, err, output, complaints)
	}
	_, printed, _ := strings.Cut(string(output), "\n") // after its banner
	return strings.TrimLeft(printed, " \n")
}

func TestWebGodotPlaysTheVillage(t *testing.T) {
	t.Parallel()
	checkDigest(t, godot(t, []string{"FOLK_URL=" + serveWorlds(t), "FOLK_PLAY=" + playFile}, "-s", "play.gd"))
}

func TestWebGodotExample(t *testing.T) {
	t.Parallel()
	checkGreeting(t, godot(t, []string{"FOLK_URL=" + serveWorlds(t)}, "-s", "demo/greet.gd"))
}

func TestWebGodotDemo(t *testing.T) {
	t.Parallel()
	said := godot(t, []string{"FOLK_URL=" + serveWorlds(t, village), "FOLK_QUIT=1"})
	if !strings.Contains(said, "figures in sight") || strings.Contains(said, "(0 figures") {
		t.Errorf("the demo says %q", said)
	}
}

func TestWebGodotCallsAndMistakes(t *testing.T) {
	t.Parallel()
	const want = `name Zoë "<b>"
eggs [3.25, 0]
cost 13
detour True
x 3.5
event fault
event emit
hens 1
logged True
long 1000000
failed bad_save
failed invalid
failed bad_request
unharmed True
believed True
person True
paused True
failed closed
`
	if got := godot(t, []string{"FOLK_URL=" + serveWorlds(t, "--token", "open sesame")}, "-s", "methods.gd"); got != want {
		t.Errorf("the script prints\n%s\nwant\n%s", got, want)
	}
}
