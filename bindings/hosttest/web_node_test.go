//go:build hosts

package hosttest

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/examples"
)

// npmProject gives a folder outside the checkout in which the packed npm package is
// installed, beside the programs that use it.
var npmProject = once("npm", func(t testing.TB, path string) {
	for _, dir := range []string{"bindings/js/example", "bindings/js/test", "bindings/hosttest/testdata/web"} {
		check(t, os.CopyFS(path, os.DirFS(inRepository(dir))))
	}
	check(t, os.WriteFile(filepath.Join(path, "package.json"), []byte(`{"private": true, "type": "module"}`), 0o666))
	printed := strings.Fields(run(t, inRepository("bindings/js"), "npm", "pack", "--pack-destination", path))
	run(t, path, "npm", "install", "--offline", "--no-audit", "--no-fund", "./"+printed[len(printed)-1])
})

// plainDigest returns where "folk run" ends.
func plainDigest(t *testing.T, args ...string) string {
	t.Helper()
	var result struct{ Digest string }
	check(t, json.Unmarshal([]byte(run(t, "", folk(t), append([]string{"run", "--json"}, args...)...)), &result))
	return result.Digest
}

// checkGreeting checks what the manual's programs print, which is the same for each host.
func checkGreeting(t *testing.T, output string) {
	t.Helper()
	digest := plainDigest(t, "village", "--set", "people=60", "--until", "2h")
	want := regexp.MustCompile(`^.+ is at [\d.]+, [\d.]+\n.+\ndigest ` + digest + "\n$")
	if !want.MatchString(output) {
		t.Errorf("the program prints %q, want %q", output, want)
	}
}

func TestWebNodePlaysTheVillage(t *testing.T) {
	t.Parallel()
	checkDigest(t, run(t, npmProject(t), "node", "node.js", village, playFile))
}

func TestWebNodeEndsEveryExampleAsTheCommandDoes(t *testing.T) {
	t.Parallel()
	const finish = `import { start } from "folkwork";
		const engine = await start();
		for (const name of process.argv.slice(1)) {
			const world = engine.open(name);
			world.run();
			console.log(world.digest());
		}`
	names := slices.DeleteFunc(examples.Names(), func(name string) bool { return name == "village" }) // which is played
	digests := strings.Fields(run(t, npmProject(t), "node", append([]string{"--input-type=module", "--eval", finish}, names...)...))
	for i, name := range names {
		if want := plainDigest(t, name); digests[i] != want {
			t.Errorf("%s ends on %s, want %s", name, digests[i], want)
		}
	}
}

func TestWebNodeExample(t *testing.T) {
	t.Parallel()
	checkGreeting(t, run(t, npmProject(t), "node", "greet.js"))
}

func TestWebNodeCallsMistakesAndLeaks(t *testing.T) {
	t.Parallel()
	if report := run(t, npmProject(t), "node", "--expose-gc", "--test-reporter=tap", "world.test.js"); !strings.Contains(report, "# fail 0") {
		t.Error(report)
	}
}

func TestWebTypeScriptKnowsThePackage(t *testing.T) {
	t.Parallel()
	run(t, npmProject(t), inRepository("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts")
}

// BenchmarkWebVillage reports the CPU time of a week in the village under Node, from the start
// of the process, as a multiple of the folk command's.
func BenchmarkWebVillage(b *testing.B) {
	const week = `import { start } from "folkwork"; (await start()).open("village").run();`
	project, command := npmProject(b), folk(b)
	seconds := func(program string, args ...string) float64 {
		cmd := exec.CommandContext(b.Context(), program, args...)
		cmd.Dir = project
		check(b, cmd.Run())
		return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}
	var node, native float64
	for b.Loop() {
		node += seconds("node", "--input-type=module", "--eval", week)
		native += seconds(command, "run", "village")
	}
	b.ReportMetric(node/native, "x-native")
	b.ReportMetric(node/float64(b.N), "cpu-s")
}
