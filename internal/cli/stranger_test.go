//go:build unix

package cli_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// secret is in each file that is outside a stranger's folder, where it would be sound input.
const secret = "sesame"

// standInModule passes for the WebAssembly build, which is slow to make.
const standInModule = "\x00asm gojs folkwork/cmd/folk-wasm"

const cellModel = "[top]\ncomponents : c\n[c]\ntype : cell\ndim : (2,2)\ndelay : transport\nborder : wrapped\n" +
	"neighbors : c(0,0)\ninitialvalue : 0\nlocaltransition : r\n%s\n[r]\nrule : 0 100 { t }\n"

func tiledMap(tileset string) string {
	return `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="` + tileset + `"/></map>`
}

// lay writes files into a folder. Text that starts with "-> " makes a link.
func lay(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if target, isLink := strings.CutPrefix(text, "-> "); err == nil && isLink {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(text), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// Each scenario reads one file, which it is given in a subfolder and then in ways that lead out.
func TestAScenarioReadsOnlyItsOwnFolder(t *testing.T) {
	tileset := `<tileset name="` + secret + `" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>`
	const withCells, withMap = "map: {size: 2}\ncells: {c: own.ma}", "map: {file: own.tmx}"
	for _, c := range []struct{ file, text, yaml, own, ownText string }{
		{file: "a.lua", text: "-- " + secret, yaml: "script: 'PATH'"},
		{"b.lua", "-- " + secret, "script: own.lua", "own.lua", "require [[PATH]]"},
		{file: "c.csv", text: "word\n" + secret, yaml: "data: {d: 'PATH'}"},
		{file: "d.csv", text: secret + ",b", yaml: "networks: {n: 'PATH'}"},
		{file: "e.csv", text: "word\n" + secret, yaml: "params: {p: {type: path, default: 'PATH'}}\ndata: {d: params.p}"},
		{file: "f.txt", text: "..\n..", yaml: "map: 'PATH'"},
		{file: "g.csv", text: "1,2\n3,4", yaml: "map: {size: 2, layers: {h: {file: 'PATH'}}}"},
		{"h.tsx", tileset, withMap, "own.tmx", tiledMap("PATH")},
		{"i.inc", "% " + secret, withCells, "own.ma", "#include(PATH)\n" + fmt.Sprintf(cellModel, "")},
		{"j.val", "(0,0) = 1", withCells, "own.ma", fmt.Sprintf(cellModel, "initialCellsValue : PATH")},
		{file: "k.yaml", text: "people: 5", yaml: "society: {config: 'PATH'}"},
		{"l.csv", "name\nAnn " + secret, "society: {config: own.yaml}", "own.yaml", "people: 5\nimport: 'PATH'"},
	} {
		top := filepath.Join(t.TempDir(), "top")
		outside := filepath.Join(top, "private", c.file)
		lay(t, top, map[string]string{"private/" + c.file: c.text, "private/named.csv": "a\n1"})
		for i, way := range []struct {
			path  string
			files map[string]string
		}{
			{"sub/" + c.file, map[string]string{"sub/" + c.file: c.text}},
			{path: "../private/" + c.file},
			{path: `..\private\` + c.file},
			{path: outside},
			{"sub/" + c.file, map[string]string{"sub/" + c.file: "-> " + outside}},
			{"sub/" + c.file, map[string]string{"sub": "-> ../private"}},
			{path: "@1/top/private/" + c.file}, // beside a file that the user names
		} {
			dir, files := filepath.Join(top, fmt.Sprint(i)), map[string]string{}
			files["world.yaml"] = "format: 1\n" + strings.ReplaceAll(c.yaml, "PATH", way.path) + "\n"
			if c.own != "" {
				files[c.own] = strings.ReplaceAll(c.ownText, "PATH", way.path)
			}
			if strings.Contains(c.yaml, "data: {") {
				files["world.yaml"] = strings.Replace(files["world.yaml"], "data: {", "data: {named: '', ", 1)
			} else {
				files["world.yaml"] += "data: {named: ''}"
			}
			maps.Copy(files, way.files)
			lay(t, dir, files)
			status, stdout, stderr := folk("check", dir, "--data", "named="+filepath.Join(top, "private", "named.csv"))
			if status != min(i, 1) || strings.Contains(stdout+stderr, secret) {
				t.Errorf("%s as %s, with %v: status %d\n%s%s", c.file, way.path, way.files, status, stdout, stderr)
			}
		}
	}
}

func TestANamedFileOpensOnlyWhatItNeeds(t *testing.T) {
	t.Chdir(t.TempDir())
	lay(t, ".", map[string]string{
		"sets/set.tsx":  `<tileset name="set" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>`,
		"sets/link.tsx": "-> ../key", "key": secret, "people.csv": "name\nAnn " + secret, "values": "(0,0) = " + secret,
		"in/good.tmx": tiledMap("../sets/set.tsx"), "in/key.tmx": tiledMap("../key"), "in/link.tmx": tiledMap("../sets/link.tsx"),
		"in/town.yaml": "people: 5\nimport: ../people.csv",
		"in/model.ma":  fmt.Sprintf(cellModel, "initialCellsValue : c.val"), "in/c.val": "-> ../values",
		"in/good.ma": fmt.Sprintf(cellModel, "initialCellsValue : d.val"), "in/d.val": "(0,0) = 1", "in/alias.ma": "-> good.ma",
		"s/world.yaml": "{format: 1, params: {m: {type: path}}, map: {file: params.m}}",
		"c/world.yaml": "{format: 1, params: {m: {type: path}}, map: {size: 2}, cells: {c: params.m}}",
		"p/world.yaml": "{format: 1, script: pipe}",
	})
	if err := syscall.Mkfifo("p/pipe", 0o666); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]int{
		"map in/good.tmx": 0, "check s --set m=in/good.tmx": 0, "cells in/alias.ma": 0, "check c --set m=in/good.ma": 0,
		"map in/key.tmx": 1, "map in/link.tmx": 1, "check s --set m=in/key.tmx": 1, "check s --set m=in/link.tmx": 1,
		"society in/town.yaml": 1, "cells in/model.ma": 1, "check c --set m=in/model.ma": 1, "check p": 1,
	} {
		if status, stdout, stderr := folk(line); status != want || strings.Contains(stdout+stderr, secret) {
			t.Errorf("folk %s: status %d, want %d\n%s%s", line, status, want, stdout, stderr)
		}
	}
}

// A save is all that its run can read, even where it is resumed beside files of the same names.
func TestASaveReadsNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	lay(t, ".", map[string]string{
		"s/world.yaml": "{format: 1, script: s.lua, params: {module: own}}", "s/s.lua": "require(params.module)",
		"s/own.lua": "", "s/other.lua": "", "other.lua": "",
	})
	answer(t, "run s --save s.folk")
	answer(t, "resume s.folk --set module=other --scenario s")
	if status, _, stderr := folk("resume s.folk --set module=other"); status != 1 || !strings.Contains(stderr, "other") {
		t.Errorf("status %d\n%s", status, stderr)
	}
}

func TestAScenarioWritesOnlyInTheFolderThatIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	lay(t, ".", map[string]string{
		"s/world.yaml": "{format: 1, script: s.lua}",
		"s/s.lua":      `function setup() emit("../../mine", 1) emit("linked", 1) emit("..", 1) end`,
		"mine.csv":     secret, "s/out/linked.csv": "-> ../../mine.csv",
		"build/folk.wasm": standInModule, "build/wasm_exec.js": "", "private/folk.wasm": secret, "s/site/engine": "-> ../../private",
	})
	answer(t, "run s --tables s/out")
	if status, _, stderr := folk("export s --out s/site --wasm build/folk.wasm"); status != 1 || !strings.Contains(stderr, "is a link") {
		t.Errorf("status %d\n%s", status, stderr)
	}
	for _, name := range []string{"mine.csv", "private/folk.wasm"} {
		if data, _ := os.ReadFile(name); !bytes.Equal(data, []byte(secret)) {
			t.Errorf("%s now holds %q", name, data)
		}
	}
	if tables, _ := filepath.Glob("s/out/*.csv"); len(tables) != 3 {
		t.Errorf("the tables are %v", tables)
	}
}
