package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/cli"
)

func folk(line string, more ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = cli.Main(append(strings.Fields(line), more...), &out, &errs)
	return status, out.String(), errs.String()
}

// answer runs a command with --json, and decodes its one object.
func answer(t *testing.T, line string, more ...string) (result map[string]any) {
	t.Helper()
	status, stdout, stderr := folk(line, append(more, "--json")...)
	if err := json.Unmarshal([]byte(stdout), &result); status != 0 || err != nil {
		t.Fatalf("folk %s: status %d, %v\n%s%s", line, status, err, stdout, stderr)
	}
	return result
}

func TestExitStatuses(t *testing.T) {
	for line, want := range map[string]struct {
		status int
		says   string
	}{
		"run duel --set cheet=1":      {1, `no param "cheet" to set; did you mean "cheat"?`},
		"run duel --set cheat=2":      {1, "2 is above its maximum of 1"},
		"run duel --set hp=lots":      {1, `"lots" is not a number`},
		"run duel --data x=cli.go":    {1, `no data "x"`},
		"run walkers --set map=no.md": {1, "cannot open no.md"},
		"run dual":                    {1, `did you mean "duel"?`},
		"run testdata":                {1, "has no world.yaml"},
		"run duel --save no/where":    {1, "cannot write no/where"},
		"resume cli.go":               {1, "cli.go: this is not a Folkwork save"},
		"run":                         {2, "Usage: folk run SCENARIO"},
		"rnu duel":                    {2, "Did you mean this?"},
		"run duel --sed 1":            {2, "unknown flag"},
		"run duel --seed -1":          {2, "a seed is a whole number"},
		"run duel --until soon":       {2, "is not a time"},
		"run duel --set cheat":        {2, "name=value"},
		"estimate duel --runs 0":      {2, "--runs"},
	} {
		if status, stdout, stderr := folk(line); status != want.status || !strings.Contains(stderr, want.says) || stdout != "" {
			t.Errorf("folk %s: status %d, want %d and %q in\n%s%s", line, status, want.status, want.says, stdout, stderr)
		}
	}
}

func TestEstimateIsTheSameForAnyNumberOfWorkers(t *testing.T) {
	for _, example := range answer(t, "examples")["examples"].([]any) {
		line := "estimate --runs 9 --until 30 --json " + example.(map[string]any)["name"].(string)
		status, one, stderr := folk(line, "--workers", "1")
		if _, four, _ := folk(line, "--workers", "4"); status != 0 || one != four {
			t.Errorf("%s:\n%s%s%s", line, one, four, stderr)
		}
	}
}

func TestTracingAndTellingChangeNoExample(t *testing.T) {
	for _, example := range answer(t, "examples")["examples"].([]any) {
		line := "run --until 5 " + example.(map[string]any)["name"].(string)
		if told := answer(t, line, "--story", "--trace", filepath.Join(t.TempDir(), "trace")); told["digest"] != answer(t, line)["digest"] {
			t.Errorf("folk %s ends otherwise with a trace and a story", line)
		}
	}
}

func TestADamagedSaveIsRefusedAndNothingIsOverwritten(t *testing.T) {
	dir := t.TempDir()
	good, bad := filepath.Join(dir, "good"), filepath.Join(dir, "bad")
	answer(t, "run duel --until 2 --save", good)
	save, _ := os.ReadFile(good)
	for i := 0; i < len(save); i += 1 + i/8 {
		flipped := []byte(string(save))
		flipped[i] ^= 1
		for _, damaged := range [][]byte{save[:i], flipped} {
			if err := os.WriteFile(bad, damaged, 0o666); err != nil {
				t.Fatal(err)
			}
			if status, _, stderr := folk("resume", bad, "--save", good); status != 1 || !strings.HasPrefix(stderr, bad+": ") || strings.Count(stderr, "\n") != 1 {
				t.Fatalf("byte %d: status %d, %s", i, status, stderr)
			}
		}
	}
	entries, _ := os.ReadDir(dir)
	if after, _ := os.ReadFile(good); string(after) != string(save) || len(entries) != 2 {
		t.Error("the folder has changed")
	}
}

func TestWalkersCrossARealMapAndTheSaveCarriesIt(t *testing.T) {
	data, err := os.ReadFile("../../../shared/data/movingai/brc202d.map.gz")
	if err != nil {
		t.Skip("the Moving AI maps are not beside the checkout:", err)
	}
	dir := t.TempDir()
	path, save := filepath.Join(dir, "my map.gz"), filepath.Join(dir, "save")
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	whole := answer(t, "run walkers --set walkers=200 --until 1h --set", "map="+path)
	answer(t, "run walkers --set walkers=200 --until 20m --save", save, "--set", "map="+path)
	os.Remove(path)
	if resumed := answer(t, "resume --until 1h", save); resumed["digest"] != whole["digest"] || whole["measures"].(map[string]any)["arrivals"].(float64) < 1000 {
		t.Errorf("unbroken: %v\nresumed: %v", whole, resumed)
	}
}

func TestEveryCommandsHelpHasAnExample(t *testing.T) {
	_, help, _ := folk("--help")
	_, list, _ := strings.Cut(help, "Available Commands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	if strings.Count(list, "\n") < 10 {
		t.Fatalf("few commands are listed in\n%s", help)
	}
	for line := range strings.Lines(list) {
		name := strings.Fields(line)[0]
		_, help, _ := folk(name + " --help")
		_, examples, _ := strings.Cut(help, "Examples:\n")
		if name != "help" && name != "completion" && !strings.Contains(examples, "folk "+name) {
			t.Errorf("folk %s has no example", name)
		}
	}
	if status, stdout, _ := folk("--version"); status != 0 || !strings.HasPrefix(stdout, "folk version ") {
		t.Errorf("--version gives status %d and %q", status, stdout)
	}
}
