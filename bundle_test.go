package folkwork_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
)

func TestABundleNeedsNoDisk(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"world.yaml": "format: 1\nscript: main.lua\nparams: {level: 1, map: {default: own.txt, type: path}}\nmap: {file: params.map}\nmeasures: {score: score}\n",
		"main.lua":   "score = require('level' .. params.level)",
		"level1.lua": "return 10", "level2.lua": "return 20",
		"own.txt": "..\n", "given.txt": "...\n", "notes.txt": "not for the workers",
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	sc, err := folkwork.Load(dir, folkwork.Settings{})
	check(t, err)
	changes := folkwork.Settings{Params: map[string]any{"map": filepath.Join(dir, "given.txt")}}
	_, err = sc.With(changes)
	check(t, err)
	data, err := sc.Bundle()
	check(t, err)
	if again, _ := sc.Bundle(); !bytes.Equal(data, again) || bytes.Contains(data, []byte("not for")) {
		t.Error("the bundle is unsteady, or has too much")
	}
	check(t, os.Remove(filepath.Join(dir, "given.txt")))
	check(t, os.Remove(filepath.Join(dir, "level2.lua")))

	far, err := folkwork.Unbundle(data)
	check(t, err)
	changes.Params["level"] = 2
	variant, err := far.With(changes)
	check(t, err)
	if score, _, err := variant.Start(1).MeasureNumber(0); score != 20 {
		t.Error(score, err)
	}
	changes.Params["map"] = filepath.Join(dir, "own.txt")
	if _, err := far.With(changes); err == nil || !strings.Contains(err.Error(), "cannot open") {
		t.Errorf("a file on disk was within reach: %v", err)
	}
	if _, err := folkwork.Unbundle(data[:len(data)/2]); err == nil {
		t.Error("half a bundle was accepted")
	}
}
