//go:build hosts

package hosttest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// buildProject builds a copy of a C# project in a folder, with the release as its only source of packages.
func buildProject(t testing.TB, project, dir string, flags ...string) {
	check(t, os.CopyFS(dir, os.DirFS(inRepository(project))))
	sources := `<configuration><packageSources><clear/><add key="release" value="%s"/></packageSources></configuration>`
	check(t, os.WriteFile(filepath.Join(dir, "nuget.config"), fmt.Appendf(nil, sources, released(t)), 0o666))
	build := []string{"build", "-c", "Release", "-o", "out", "--disable-build-servers", "-p:NuGetAudit=false"}
	runWith(t, dotnetEnv(), dir, "dotnet", append(build, flags...)...)
}

var probeProject = once("probe", func(t testing.TB, path string) {
	buildProject(t, "bindings/hosttest/testdata/dotnet", path)
})

// inProcess is what probe takes in place of a folk command.
const inProcess = "-"

// probe runs one of the tests in testdata/dotnet.
func probe(t testing.TB, folk string, args ...string) string {
	t.Helper()
	return runWith(t, dotnetEnv(), probeProject(t), "dotnet", append([]string{"out/Probe.dll", folk}, args...)...)
}

func bothWays(t *testing.T, test func(t *testing.T, folk string)) {
	t.Run("library", func(t *testing.T) { test(t, inProcess) })
	t.Run("child", func(t *testing.T) { test(t, releasedFolk(t)) })
}

func TestCSharpPlaysTheVillage(t *testing.T) {
	bothWays(t, func(t *testing.T, folk string) { checkDigest(t, probe(t, folk, "play", village, playFile)) })
}

func TestCSharpExample(t *testing.T) {
	dir := t.TempDir()
	buildProject(t, "bindings/dotnet/Example", dir)
	checkExample(t, "dotnet", filepath.Join(dir, "out", "Example.dll"))
}

func TestCSharpCalls(t *testing.T) {
	bothWays(t, func(t *testing.T, folk string) { probe(t, folk, "calls", yard, village) })
}

func TestCSharpSurvivesMistakes(t *testing.T) {
	bothWays(t, func(t *testing.T, folk string) { probe(t, folk, "faults", yard) })
}

func TestCSharpOutlivesItsChild(t *testing.T) { probe(t, releasedFolk(t), "orphan", yard) }

func TestCSharpFramesMakeNoGarbage(t *testing.T) {
	bothWays(t, func(t *testing.T, folk string) { probe(t, folk, "garbage", yard) })
}

func TestCSharpSurvivesFiftyStartsWithBusyThreads(t *testing.T) {
	t.Parallel()
	for range 50 {
		probe(t, inProcess, "threads", yard)
	}
}
