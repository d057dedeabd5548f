//go:build hosts && long

package hosttest

import (
	"archive/zip"
	"debug/buildinfo"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Only the Linux build can run here. The others are checked for what they hold.
func TestTheReleaseHasEverySystem(t *testing.T) {
	dist, dir := t.TempDir(), t.TempDir()
	t.Log(runWith(t, dotnetEnv(), inRepository("."), "go", "run", "./cmd/folk-release", "-version", version, "-out", dist))
	name := func(system string) string { return "folk-" + version + "-" + system }
	opened := func(name string) fs.FS {
		archive, err := zip.OpenReader(filepath.Join(dist, name))
		check(t, err)
		t.Cleanup(func() { archive.Close() })
		return archive
	}
	for _, system := range []string{"linux-amd64", "linux-arm64", "darwin-amd64", "darwin-arm64", "windows-amd64"} {
		command := "folk"
		if system == "windows-amd64" {
			command = "folk.exe"
			check(t, os.CopyFS(dir, opened(name(system)+".zip")))
		} else {
			run(t, dir, "tar", "-xzf", filepath.Join(dist, name(system)+".tar.gz"))
		}
		info, err := buildinfo.ReadFile(filepath.Join(dir, name(system), command))
		check(t, err)
		goos, goarch, _ := strings.Cut(system, "-")
		for _, setting := range []string{"GOOS=" + goos, "GOARCH=" + goarch, "-tags=release", "-trimpath=true"} {
			if !strings.Contains(info.String(), setting+"\n") {
				t.Errorf("%s is not built with %s", system, setting)
			}
		}
	}

	windows := filepath.Join(dir, name("windows-amd64"))
	header, err := os.ReadFile(filepath.Join(windows, "include", "folk.h"))
	check(t, err)
	exports := strings.Fields(run(t, windows, "x86_64-w64-mingw32-objdump", "-p", "lib/libfolk.dll"))
	for _, match := range regexp.MustCompile(`(folk_\w+)\(`).FindAllStringSubmatch(string(header), -1) {
		if !slices.Contains(exports, match[1]) {
			t.Errorf("the DLL lacks %s", match[1])
		}
	}
	run(t, windows, "x86_64-w64-mingw32-gcc", "-Iinclude", inRepository("bindings/c/example.c"), "lib/libfolk.dll")

	nuget := opened("Folkwork." + version + ".nupkg")
	for _, library := range []string{"linux-x64/native/libfolk.so", "win-x64/native/libfolk.dll"} {
		_, err := fs.Stat(nuget, "runtimes/"+library)
		check(t, err)
	}
}
