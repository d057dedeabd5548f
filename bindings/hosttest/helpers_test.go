//go:build hosts

package hosttest

import (
	"bytes"
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// scratch is a folder for what is built once for all tests.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "hosttest"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inRepository makes a path from the repository's root absolute.
func inRepository(path string) string {
	absolute, err := filepath.Abs(filepath.Join("..", "..", path))
	if err != nil {
		log.Fatal(err)
	}
	return absolute
}

// run returns what a program prints when it is run in a folder. It must succeed.
func run(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	return runWith(t, nil, dir, program, args...)
}

// runWith is run with further environment variables.
func runWith(t testing.TB, env []string, dir, program string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Minute)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, output, &stderr)
	}
	return string(output)
}

// once returns a function that gives a path within scratch, which build makes at the first call.
func once(name string, build func(t testing.TB, path string)) func(testing.TB) string {
	var mutex sync.Mutex
	built := false
	return func(t testing.TB) string {
		mutex.Lock()
		defer mutex.Unlock()
		path := filepath.Join(scratch, name)
		if !built {
			build(t, path)
			built = true
		}
		return path
	}
}

// folk gives the path of the folk command.
var folk = once("folk", func(t testing.TB, path string) {
	run(t, inRepository("."), "go", "build", "-o", path, "./cmd/folk")
})
