package compatibility_test

import (
	"bytes"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/society"
)

var freezeAs = flag.String("freeze", "", "make today's files in a new folder of this `name`, under testdata/frozen")

// Without the flag, this checks that freezing still works.
func TestFreeze(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "today")
	if *freezeAs != "" {
		dir = filepath.Join(frozen, *freezeAs)
	}
	check(t, freeze(t, dir))
	if err := freeze(t, dir); !errors.Is(err, fs.ErrExist) {
		t.Errorf("freezing into the same folder again gave %v", err)
	}
	t.Run("opens", func(t *testing.T) { checkFolder(t, dir) })
	t.Run("newer", func(t *testing.T) { checkNewerIsRefused(t, dir) })
}

// freeze makes a folder with a file of every format, and a record of what each gives. It
// refuses a folder that is already there.
func freeze(t *testing.T, dir string) error {
	check(t, os.MkdirAll(filepath.Dir(dir), 0o777))
	if err := os.Mkdir(dir, 0o777); err != nil {
		return fmt.Errorf("frozen files are never made again: %w", err)
	}
	scenarios, _ := filepath.Glob("../../testdata/scenarios/*.txtar")
	var saves [][]byte
	for _, source := range scenarios {
		name := filepath.Join(dir, filepath.Base(source))
		write(t, name, read(t, source))
		saves = append(saves, fullestSave(t, load(t, name)))
		write(t, strings.TrimSuffix(name, ".txtar")+".folk", saves[len(saves)-1])
	}
	checkEveryPartIsIn(t, saves)
	freezePlay(t, dir)
	freezeResults(t, dir)
	freezeSociety(t, dir)

	expected := &txtar.Archive{Comment: []byte("What each file in this folder gave when it was made.\n")}
	for _, name := range filesIn(t, dir) {
		expected.Files = append(expected.Files, txtar.File{Name: name, Data: []byte(open(t, dir, name))})
	}
	write(t, filepath.Join(dir, record), txtar.Format(expected))
	return nil
}

func save(t *testing.T, run *folkwork.Run) []byte {
	var b bytes.Buffer
	check(t, run.Save(&b))
	return b.Bytes()
}

// fullestSave saves a run at each half second before its end, and returns the save that holds most.
func fullestSave(t *testing.T, sc *folkwork.Scenario) (fullest []byte) {
	run, most := sc.Start(1), 0
	for at := sim.Time(0); fullest == nil || at < sc.Until() && at < sim.Minute; at += sim.Second / 2 {
		if check(t, run.RunUntil(at)); run.Done() && fullest != nil {
			break
		}
		if data := save(t, run); len(stateIn(t, data)) > most {
			fullest, most = data, len(stateIn(t, data))
		}
	}
	return fullest
}

// stateIn returns the kernel's snapshot within a save.
func stateIn(t *testing.T, save []byte) []byte {
	const header = 52
	z, err := zstd.NewReader(bytes.NewReader(save[header:]), zstd.WithDecoderConcurrency(1))
	check(t, err)
	defer z.Close()
	var saved struct {
		State []byte `cbor:"state"`
	}
	check(t, cbor.NewDecoder(z).Decode(&saved))
	return saved.State
}

// A snapshot names only the parts that are in use.
func checkEveryPartIsIn(t *testing.T, saves [][]byte) {
	for _, part := range []string{
		"bodies", "cells of ", "reactive agents", "resource ", "network ", "beliefs", "tactics",
		"society", "plans", "need ", "tally ", "level ", "lockstep",
	} {
		if !slices.ContainsFunc(saves, func(save []byte) bool { return bytes.Contains(stateIn(t, save), []byte(part)) }) {
			t.Errorf("no save has the part %q", part)
		}
	}
}

// freezePlay makes the log of a played run, and a save that has input both past and to come.
func freezePlay(t *testing.T, dir string) {
	write(t, filepath.Join(dir, yard), read(t, "../../testdata/play.txtar"))
	run := load(t, filepath.Join(dir, yard)).Start(1)
	check(t, run.Advance(2*sim.Second))
	stray, err := run.SpawnAt("dog", map[string]any{"mood": "cross", "toys": []any{"ball", 2}}, 0.5, 2.5)
	check(t, err)
	check(t, errors.Join(
		run.Isolate(), run.Set(stray, "friend", folkwork.Ref(1)), run.SetTile(6, 1, "wall"), run.Walk(stray, 7.5, 0.5),
		run.Tell(1, "whistle", 3), run.Advance(sim.Second),
		run.Send(folkwork.Input{Time: 9 * sim.Second, To: "rex", Message: "whistle", Args: []any{4}}),
		run.Send(folkwork.Input{Time: 20 * sim.Second, Edit: "set", Args: []any{"over", true}}),
	))
	var log bytes.Buffer
	check(t, run.WriteInputs(&log))
	write(t, filepath.Join(dir, "yard.jsonl"), log.Bytes())
	write(t, filepath.Join(dir, "yard.folk"), save(t, run))
}

// freezeResults makes two sweeps that were cut short after four of their six runs.
func freezeResults(t *testing.T, dir string) {
	archive := new(txtar.Archive)
	for _, name := range []string{"world.yaml", "duel.lua"} {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: read(t, "../../examples/duel/"+name)})
	}
	write(t, filepath.Join(dir, duel), txtar.Format(archive))

	csv := filepath.Join(dir, "results.csv")
	check(t, sweep(t, dir, csv))
	write(t, csv, slices.Concat(bytes.SplitAfter(read(t, csv), []byte("\n"))[:5]...))

	database := filepath.Join(dir, "results.db")
	check(t, sweep(t, dir, database))
	execute(t, database, "DELETE FROM runs WHERE run > 4")
}

func execute(t *testing.T, database, statement string) {
	db, err := sql.Open("sqlite", database)
	check(t, err)
	_, err = db.Exec(statement)
	check(t, errors.Join(err, db.Close()))
}

func freezeSociety(t *testing.T, dir string) {
	config, err := society.Preset("medieval", "people=30")
	check(t, err)
	s, err := society.Generate(t.Context(), config, society.Options{Seed: 1})
	check(t, err)
	var b bytes.Buffer
	check(t, s.Save(&b))
	write(t, filepath.Join(dir, "hamlet.society"), b.Bytes())
}
