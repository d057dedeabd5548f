package compatibility_test

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/cli"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/society"
)

const (
	frozen = "testdata/frozen"
	// record has what each of a folder's files gave when it was made.
	record = "expected.txt"
	// yard is the scenario of a folder's input log, and duel that of its results.
	yard, duel = "yard.txtar", "duel.txtar"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	check(t, os.WriteFile(path, data, 0o666))
}

func filesIn(t *testing.T, dir string) (names []string) {
	entries, err := os.ReadDir(dir)
	check(t, err)
	for _, e := range entries {
		if e.Name() != record {
			names = append(names, e.Name())
		}
	}
	return names
}

func TestFrozenFilesOpenAndGoOn(t *testing.T) {
	for _, name := range filesIn(t, frozen) {
		t.Run(name, func(t *testing.T) { checkFolder(t, filepath.Join(frozen, name)) })
	}
}

// checkFolder opens each of a folder's files, and compares what it gives with the record.
func checkFolder(t *testing.T, dir string) {
	expected := txtar.Parse(read(t, filepath.Join(dir, record))).Files
	if n := len(filesIn(t, dir)); n != len(expected) {
		t.Errorf("%s has %d files, and its record %d", dir, n, len(expected))
	}
	for _, f := range expected {
		t.Run(f.Name, func(t *testing.T) {
			if changes := diff.Diff("then", f.Data, "now", []byte(open(t, dir, f.Name))); changes != nil {
				t.Errorf("%s", changes)
			}
		})
	}
}

// open tells what a file holds, and what comes of going on from it. It leaves the file as it is.
func open(t *testing.T, dir, name string) string {
	var out strings.Builder
	check(t, tell(t, &out, dir, name, read(t, filepath.Join(dir, name))))
	return out.String()
}

// tell returns the error, if any, with which some data is refused as the named file.
func tell(t *testing.T, out io.Writer, dir, name string, data []byte) error {
	switch filepath.Ext(name) {
	case ".txtar":
		sc, err := compile(data)
		if err == nil {
			finish(t, out, sc.Start(1))
		}
		return err
	case ".folk":
		run, err := folkwork.Resume(bytes.NewReader(data), folkwork.Patch{})
		if err == nil {
			tellState(t, out, run)
			finish(t, out, run)
		}
		return err
	case ".jsonl":
		run := load(t, filepath.Join(dir, yard)).Start(1)
		err := store.Feed(run, name, bytes.NewReader(data))
		if err == nil {
			finish(t, out, run)
		}
		return err
	case ".society":
		s, err := society.Load(bytes.NewReader(data))
		if err == nil {
			tellSociety(out, s)
			check(t, s.Advance(t.Context(), 5))
			tellSociety(out, s)
		}
		return err
	}
	results := filepath.Join(t.TempDir(), name)
	write(t, results, data)
	tellResults(t, out, results)
	err := sweep(t, dir, results)
	if err == nil {
		fmt.Fprintln(out, "after the sweep has gone on:")
		tellResults(t, out, results)
	}
	return err
}

func compile(archive []byte) (*folkwork.Scenario, error) {
	files := map[string][]byte{}
	for _, f := range txtar.Parse(archive).Files {
		files[f.Name] = f.Data
	}
	return folkwork.LoadFiles(files, folkwork.Settings{})
}

func load(t *testing.T, archive string) *folkwork.Scenario {
	sc, err := compile(read(t, archive))
	check(t, err)
	return sc
}

func tellState(t *testing.T, out io.Writer, run *folkwork.Run) {
	poses := make([]folkwork.Pose, 6)
	n, err := run.Poses(poses, "")
	check(t, err)
	fmt.Fprintf(out, "opens at %v with %d agents, %d inputs and the digest %s\n", run.Now(), n, len(run.Inputs()), run.Digest())
	for _, change := range run.Changes() {
		fmt.Fprintln(out, "changed:", change)
	}
	for _, p := range poses[:min(n, len(poses))] {
		names := run.Names()
		fmt.Fprintf(out, "  %s %d: %q %q at %v, %v\n", names[p.Kind], p.ID, names[p.Action], names[p.Stage], p.X, p.Y)
		if alliance, err := run.Call("alliance", folkwork.Ref(int64(p.ID))); err == nil && alliance.Table() != nil {
			fmt.Fprintln(out, "    in the alliance", alliance)
		}
	}
}

func finish(t *testing.T, out io.Writer, run *folkwork.Run) {
	run.OnPrint(func(line string) { fmt.Fprintln(out, ">", line) })
	check(t, run.Finish())
	fmt.Fprintf(out, "ends at %v after %d events with the digest %s\n", run.Now(), run.Events(), run.Digest())
	for i, name := range run.Scenario().Measures() {
		value, err := run.Measure(i)
		check(t, err)
		fmt.Fprintln(out, name, "=", value)
	}
}

func tellSociety(out io.Writer, s *society.Society) {
	fmt.Fprintf(out, "%s in %d has %d people, %d ties and the digest %s\n", s.Town(), s.Year(), s.Len(), s.TieCount(), s.Digest())
	for id := range s.Living() {
		p, _ := s.Person(id)
		fmt.Fprintf(out, "  %d %s, %d, %q; partner %d, %d ties, %d spells\n",
			id, p.Name, p.Age, p.Career, p.Partner, len(s.Ties(id)), len(s.History(id)))
	}
}

// sweep runs, or goes on with, the sweep that a folder's results are of.
func sweep(t *testing.T, dir, results string) error {
	scenario := t.TempDir()
	check(t, txtar.Write(txtar.Parse(read(t, filepath.Join(dir, duel))), scenario))
	var stderr strings.Builder
	if cli.Main([]string{"sweep", scenario, "--vary", "hp=3,5", "--runs", "3", "--out", results}, io.Discard, &stderr) != 0 {
		return errors.New(stderr.String())
	}
	return nil
}

func tellResults(t *testing.T, out io.Writer, path string) {
	if !store.IsDatabase(path) {
		fmt.Fprintf(out, "%s", read(t, path))
		return
	}
	db, err := sql.Open("sqlite", path)
	check(t, err)
	defer db.Close()
	rows, err := db.Query("SELECT json_array(run, point, seed, hp, hero_wins, stages, sweep) FROM runs")
	check(t, err)
	for rows.Next() {
		var row string
		check(t, rows.Scan(&row))
		fmt.Fprintln(out, row)
	}
	check(t, rows.Err())
}
