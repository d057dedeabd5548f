package cli_test

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/folkwork/folkwork/internal/cli"
)

// traced runs a scenario twice, and returns its trace as a database and its count of JSON lines.
func traced(t *testing.T, args ...string) (*sql.DB, int) {
	dir := t.TempDir()
	for _, name := range []string{"trace.DB", "trace.jsonl"} {
		var out bytes.Buffer
		if cli.Main(append([]string{"run", "--trace", filepath.Join(dir, name)}, args...), &out, &out) != 0 {
			t.Fatal(&out)
		}
	}
	db, err := sql.Open("sqlite", filepath.Join(dir, "trace.DB"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	lines, _ := os.ReadFile(filepath.Join(dir, "trace.jsonl"))
	return db, bytes.Count(lines, []byte("\n"))
}

func TestATraceDatabaseKeepsAnyNameAsText(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"world.yaml": "script: main.lua\nkinds: {cat: {fields: {name: string}}}",
		"main.lua": `function setup()
			local tom = spawn("cat", {name = "Tom'); DROP TABLE agents; --"})
			emit("events", {time = 7, ['a"b'] = tom}) emit("events", {Time = {1, 2}}) emit("sqlite_master", {x = true}) emit("bare")
			remove(tom)
		end`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	db, lines := traced(t, dir)
	var got string
	var events int
	err := db.QueryRow(`SELECT (SELECT name || removed FROM agents JOIN events_ ON id = "a""b" WHERE time_ = 7) || (SELECT max(Time__) FROM events_)
		|| (SELECT x FROM _sqlite_master) || (SELECT count(*) FROM bare), (SELECT count(*) FROM events)`).Scan(&got, &events)
	if want := "Tom'); DROP TABLE agents; --0.0[1,2]11"; err != nil || got != want || events != lines {
		t.Errorf("got %q and %d events, want %q and %d: %v", got, events, want, lines, err)
	}
}

func TestTheManualsQueriesFindStories(t *testing.T) {
	page, err := os.ReadFile("../../docs/village.md")
	queries := regexp.MustCompile("(?s)```sql\n(.*?)```").FindAllSubmatch(page, -1)
	if err != nil || len(queries) < 2 {
		t.Fatalf("the page has %d queries: %v", len(queries), err)
	}
	db, _ := traced(t, "village", "--set", "people=60", "--set", "days=2")
	for _, query := range queries {
		var rows int
		if err := db.QueryRow("SELECT count(*) FROM (" + string(bytes.TrimRight(query[1], ";\n")) + ")").Scan(&rows); err != nil || rows == 0 {
			t.Errorf("%s gives %d rows: %v", query[1], rows, err)
		}
	}
}
