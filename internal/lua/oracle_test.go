package lua_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the stored outputs by running lua5.1")

const (
	generatedFile  = "testdata/generated.txt"
	generatedCount = 400
)

// A sample is a program and what lua5.1 printed for it.
type sample struct{ name, source, output string }

// written reads an archive in which each NAME.lua is followed by its NAME.out.
func written(t testing.TB, path string) (samples []sample) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		if name, ok := strings.CutSuffix(file.Name, ".lua"); ok {
			samples = append(samples, sample{name: name, source: string(file.Data)})
		} else {
			samples[len(samples)-1].output = string(file.Data)
		}
	}
	return samples
}

func archives(t testing.TB) []string {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no test programs", err)
	}
	return paths
}

// digests returns the stored digest of the output of each generated program.
func digests(t *testing.T) []string {
	text, err := os.ReadFile(generatedFile)
	stored := strings.Fields(string(text))
	if err != nil || len(stored) != generatedCount {
		t.Fatalf("%d digests, error %v; run with -update", len(stored), err)
	}
	return stored
}

func digest(output string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(output))) }

// oracle runs lua5.1. The sign that it prints for a NaN depends on the CPU.
func oracle(t *testing.T, source string) string {
	t.Helper()
	cmd := exec.Command("lua5.1", "-")
	cmd.Stdin = strings.NewReader(source)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Errorf("%s\nlua5.1: %v\n%s", source, err, &stderr)
	}
	return strings.ReplaceAll(string(output), "-nan", "nan")
}

func TestStoredOutputsAreLua51s(t *testing.T) {
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not installed, so its stored outputs are taken on trust")
	}
	check := func(path, want string) {
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		} else if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%s is not what lua5.1 prints (error %v); run with -update", path, err)
		}
	}
	for _, path := range archives(t) {
		var archive txtar.Archive
		for _, s := range written(t, path) {
			archive.Files = append(archive.Files,
				txtar.File{Name: s.name + ".lua", Data: []byte(s.source)},
				txtar.File{Name: s.name + ".out", Data: []byte(oracle(t, s.source))})
		}
		check(path, string(txtar.Format(&archive)))
	}
	var lines strings.Builder
	for seed := range generatedCount {
		lines.WriteString(digest(oracle(t, generate(seed))) + "\n")
	}
	check(generatedFile, lines.String())
}

func TestWrittenPrograms(t *testing.T) {
	for _, path := range archives(t) {
		for _, s := range written(t, path) {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+s.name, func(t *testing.T) {
				wantOutput(t, plainScript, s.source, s.output)
			})
		}
	}
}

func TestGeneratedPrograms(t *testing.T) {
	for seed, want := range digests(t) {
		matchOracle(t, seed, func(output string) bool { return digest(output) == want })
	}
}

func matchOracle(t *testing.T, seed int, isRight func(output string) bool) {
	source := generate(seed)
	bothWays(plainScript, source, func(s *script, err error) {
		if got := s.output.String(); err != nil || !isRight(got) {
			t.Fatalf("%s\nseed %d, frozen %v, error %v: %s", source, seed, s.Frozen(), err, firstDifference(got, oracle(t, source)))
		}
	})
}

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			return fmt.Sprintf("line %d of the output is %q, want %q", i+1, gotLines[i], wantLines[i])
		}
	}
	return fmt.Sprintf("%d lines of output, want %d", len(gotLines), len(wantLines))
}
