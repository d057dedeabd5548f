//go:build hosts

package hosttest

import (
	"path/filepath"
	"testing"
)

// compiled builds a C program against the unpacked archive, and returns its path.
func compiled(t testing.TB, source string) string {
	dir, include, lib := t.TempDir(), filepath.Join(unpacked(t), "include"), filepath.Join(unpacked(t), "lib")
	run(t, dir, "gcc", "-std=c99", "-O2", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-pthread",
		"-I", include, "-o", "program", inRepository(source), "-L", lib, "-lfolk", "-Wl,-rpath,"+lib)
	return filepath.Join(dir, "program")
}

func cProgram(t testing.TB, name string) string {
	return compiled(t, "bindings/hosttest/testdata/c/"+name+".c")
}

func TestCPlaysTheVillage(t *testing.T) {
	checkDigest(t, run(t, "", cProgram(t, "play"), village, playFile))
}

func TestCExample(t *testing.T) { checkExample(t, compiled(t, "bindings/c/example.c")) }

func TestCCalls(t *testing.T) { run(t, "", cProgram(t, "calls"), yard, village) }

func TestCSurvivesMistakes(t *testing.T) { run(t, "", cProgram(t, "faults"), yard) }

func TestTheHeaderIsAlsoCPlusPlus(t *testing.T) {
	header := inRepository("bindings/c/folk.h")
	run(t, "", "g++", "-x", "c++", "-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror", header)
}

func TestTenThousandLoadsAndFreesLeakNothing(t *testing.T) {
	t.Parallel()
	t.Log(runWith(t, []string{"GOMAXPROCS=1"}, "", cProgram(t, "leaks"), yard))
}
