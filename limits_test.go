package folkwork_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/limit"
)

func namesLimit(t *testing.T, err error, name string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), "--limit "+name+"=N") {
		t.Errorf("got %v, want the limit %s", err, name)
	}
}

func TestSizesCanBeLoweredAndRaised(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) { check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)) }
	write("world.yaml", "format: 1\n# "+strings.Repeat("x", 5*limit.MB))
	_, err := folkwork.Load(dir, folkwork.Settings{})
	namesLimit(t, err, "yaml")
	for name, limits := range map[string]limit.Set{"file": {YAML: 6, File: 5}, "unpacked": {YAML: 6, Unpacked: 5}} {
		_, err := folkwork.Load(dir, folkwork.Settings{Limits: limits})
		namesLimit(t, err, name)
	}
	sc, err := folkwork.Load(dir, folkwork.Settings{Limits: limit.Set{YAML: 6}})
	check(t, err)

	var save bytes.Buffer
	check(t, sc.Start(1).Save(&save))
	var patch folkwork.Patch
	patch.Limits = limit.Set{YAML: 6, Save: 5}
	_, err = folkwork.Resume(bytes.NewReader(save.Bytes()), patch)
	namesLimit(t, err, "save")
	patch.Limits.Save = 6
	_, err = folkwork.Resume(&save, patch)
	check(t, err)
}

// A cluster's workers get their scenario as a bundle, and then set params of their own.
func TestABundleCarriesItsLimits(t *testing.T) {
	sc, err := folkwork.Load("examples/duel", folkwork.Settings{Limits: limit.Set{Agents: 1}})
	check(t, err)
	bundle, err := sc.Bundle()
	check(t, err)
	sc, err = folkwork.Unbundle(bundle)
	check(t, err)
	sc, err = sc.With(folkwork.Settings{Params: map[string]any{"hp": 2}})
	check(t, err)
	namesLimit(t, sc.Start(1).Finish(), "agents")
}
