//go:build hosts

package hosttest

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const version = "0.0.1-test"

var yard = inRepository("bindings/hosttest/testdata/yard")

// dotnetEnv has dotnet keep its files in scratch, and off the network.
func dotnetEnv() []string {
	return []string{
		"DOTNET_CLI_HOME=" + scratch, "NUGET_PACKAGES=" + filepath.Join(scratch, "packages"),
		"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1", "DOTNET_NOLOGO=1",
		"DOTNET_GENERATE_ASPNET_CERTIFICATE=false", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
	}
}

// released gives the folder with this system's archive and the NuGet package.
var released = once("dist", func(t testing.TB, path string) {
	runWith(t, dotnetEnv(), inRepository("."), "go", "run", "./cmd/folk-release",
		"-version", version, "-out", path, "-trimpath=false", runtime.GOOS+"/"+runtime.GOARCH)
})

// unpacked gives the folder that the archive has been unpacked into.
var unpacked = once("unpacked", func(t testing.TB, path string) {
	check(t, os.Mkdir(path, 0o777))
	archive := "folk-" + version + "-" + runtime.GOOS + "-" + runtime.GOARCH + ".tar.gz"
	run(t, path, "tar", "-xzf", filepath.Join(released(t), archive), "--strip-components=1")
})

func releasedFolk(t testing.TB) string { return filepath.Join(unpacked(t), "folk") }

func TestTheArchiveRunsAScenario(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, releasedFolk(t), "new", "mine", "--from", "duel")
	if got, want := run(t, dir, releasedFolk(t), "run", "mine"), run(t, dir, folk(t), "run", "duel"); got != want {
		t.Errorf("it prints\n%s\nwant\n%s", got, want)
	}
	notices, err := os.ReadFile(filepath.Join(unpacked(t), "NOTICES"))
	if check(t, err); !strings.Contains(string(notices), "==== Go: ") || !strings.Contains(string(notices), "cobra") {
		t.Errorf("the notices are %.200q", notices)
	}
}

// checkExample runs one of the manual's programs in a folder with only the village in it.
// The folk command must end on the same digest, having printed the same story.
func checkExample(t *testing.T, program string, args ...string) {
	dir := t.TempDir()
	run(t, dir, folk(t), "new", "village", "--from", "village")
	output := runWith(t, dotnetEnv(), dir, program, args...)
	t.Log(output)

	inputs := `{"time": 0, "edit": "isolate"}` + "\n" + `{"time": 900, "to": "player", "message": "talk"}`
	check(t, os.WriteFile(filepath.Join(dir, "inputs.jsonl"), []byte(inputs), 0o666))
	want := run(t, dir, folk(t), "run", "village", "--input", "inputs.jsonl", "--until", "3h")
	story, _, _ := strings.Cut(want, "Village, seed 1")
	_, digest, _ := strings.Cut(want, "\ndigest ")

	var rest strings.Builder
	for line := range strings.Lines(output) {
		if !strings.Contains(line, " is on tile ") {
			rest.WriteString(line)
		}
	}
	if rest.String() != story+"saved "+digest || strings.Count(output, " is on tile ") != 3 {
		t.Errorf("folk run prints\n%s", want)
	}
	if resumed := run(t, dir, folk(t), "resume", "morning.folk", "--until", "3h"); !strings.HasSuffix(resumed, digest) {
		t.Errorf("its save gives\n%s", resumed)
	}
}
