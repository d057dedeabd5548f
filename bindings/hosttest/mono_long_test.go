//go:build hosts && long

package hosttest

import (
	"path/filepath"
	"strings"
	"testing"
)

// Mono with Boehm's collector is the nearest thing to Unity that is free to install. This needs
// Debian's mono-devel and mono-runtime-boehm.
func TestCSharpOnMono(t *testing.T) {
	dir := t.TempDir()
	buildProject(t, "bindings/hosttest/testdata/dotnet", dir, "-p:Mono=true")
	env := []string{"LD_LIBRARY_PATH=" + filepath.Join(unpacked(t), "lib")}
	for _, mono := range []string{"mono-boehm", "mono-sgen"} {
		t.Run(mono, func(t *testing.T) {
			bothWays(t, func(t *testing.T, folk string) {
				output := runWith(t, env, dir, mono, "out/Probe.dll", folk, "play", village, playFile)
				digest, _, _ := strings.Cut(output, "\n") // Mono may add a warning of its own as it exits
				checkDigest(t, digest)
			})
			for range 5 {
				runWith(t, env, dir, mono, "out/Probe.dll", inProcess, "threads", yard)
			}
		})
	}
}
