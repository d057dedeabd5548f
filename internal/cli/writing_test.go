//go:build unix

package cli_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// writers has a command for each flag that writes, all into the folder "out".
var writers = []string{
	"run duel --save out/a.folk",
	"run duel --trace out/a.jsonl",
	"run duel --trace out/a.db",
	"run duel --report out/a.html",
	"run emits --tables out",
	"resume start.folk --save out/a.folk",
	"estimate emits --runs 3 --tables out --report out/a.html",
	"cells still.ma --changes out/a.csv --log out/a.log --gif out/a.gif --png out/a.png",
	"path yard.txt --from 0,0 --to 1,1 --png out/a.png",
	"society --people 20 --out out/a.society",
	"society --people 20 --out out/a.csv",
	"society --people 20 --out out/a.db",
	"society --people 20 --out out/a.json",
	"society --people 20 --out out/a.graphml",
	"society --people 20 --report out/a.html",
	"society --people 20 --person 1 --tree out/a.svg",
	"ties contacts.csv --scan 20 --out out/a.graphml",
	"export duel --out out --wasm build/folk.wasm",
}

// written returns the files in the folder "out", by their paths.
func written(t *testing.T) map[string]string {
	files := map[string]string{}
	if err := filepath.WalkDir("out", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(path) // a temporary file may be gone
			files[path] = string(data)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

// eachWriter calls try with each command and what it writes, in place of which are earlier files.
func eachWriter(t *testing.T, try func(line string, earlier, whole map[string]string)) {
	t.Chdir(t.TempDir())
	lay(t, ".", map[string]string{
		"emits/world.yaml": "{format: 1, script: s.lua, measures: {one: 1}}",
		"emits/s.lua":      `function setup() emit("few", 1) for i = 1, 500 do emit("many", i) end end`,
		"still.ma":         fmt.Sprintf(cellModel, ""), "yard.txt": "..\n..",
		"contacts.csv":    "time,a,b\n20,1,2\n40,1,2\n60,1,2\n",
		"build/folk.wasm": standInModule, "build/wasm_exec.js": "",
	})
	answer(t, "run duel --until 1 --save start.folk")
	for _, line := range writers {
		if err := os.RemoveAll("out"); err != nil {
			t.Fatal(err)
		} else if err := os.Mkdir("out", 0o777); err != nil {
			t.Fatal(err)
		} else if status, _, stderr := folk(line); status != 0 {
			t.Fatalf("folk %s: %s", line, stderr)
		}
		whole, earlier := written(t), map[string]string{}
		for path := range whole {
			earlier[path] = "the earlier " + path
		}
		lay(t, ".", earlier)
		try(line, earlier, whole)
	}
}

// withRoom runs a command in which no file can grow past so many blocks of 512 bytes.
func withRoom(blocks int, line string) (output []byte, status int) {
	cmd := exec.Command("sh", "-c", fmt.Sprint("ulimit -f ", blocks, "; exec folk ", line))
	output, _ = cmd.CombinedOutput()
	return output, cmd.ProcessState.ExitCode()
}

func TestAFullDiskLeavesTheEarlierFiles(t *testing.T) {
	eachWriter(t, func(line string, earlier, whole map[string]string) {
		largest := 0
		for _, text := range whole {
			largest = max(largest, len(text))
		}
		// There is room for all but the end of the largest file. Some shells count in blocks of 1024.
		output, status := withRoom((largest-1)/1024, line)
		if now := written(t); status != 1 || !maps.Equal(now, earlier) {
			t.Errorf("folk %s: status %d, and it left %v\n%s", line, status, slices.Sorted(maps.Keys(now)), output)
		}
	})
}

func TestAFullDiskLeavesASweepThatCanGoOnAndNoHalfScenario(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.csv", "a.db"} {
		line := "sweep duel --vary cheat=0:1:0.5 --runs 400 --json --out "
		if output, status := withRoom(30, line+name); status != 1 {
			t.Errorf("status %d\n%s", status, output)
		}
		answer(t, line+name)
	}
	answer(t, "sweep duel --vary cheat=0:1:0.5 --runs 400 --out b.csv")
	resumed, _ := os.ReadFile("a.csv")
	if unbroken, _ := os.ReadFile("b.csv"); string(resumed) != string(unbroken) {
		t.Error("the resumed sweep differs from an unbroken one")
	}
	if output, status := withRoom(4, "new out"); status != 1 || len(written(t)) > 0 {
		t.Errorf("status %d, and it left %d files\n%s", status, len(written(t)), output)
	}
}

func TestAKillLeavesEachFileWhole(t *testing.T) {
	eachWriter(t, func(line string, earlier, whole map[string]string) {
		cmd := exec.Command("folk", strings.Fields(line)...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for start := time.Now(); maps.Equal(written(t), earlier) && time.Since(start) < time.Minute; {
			time.Sleep(200 * time.Microsecond)
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		for path, now := range written(t) {
			if now != earlier[path] && now != whole[path] && !strings.HasSuffix(path, ".part") {
				t.Errorf("folk %s: %s has %d of its %d bytes", line, path, len(now), len(whole[path]))
			}
		}
	})
}
