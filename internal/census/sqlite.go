package census

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"github.com/folkwork/folkwork/society"
)

// The view has each tie from both ends, which is how questions are asked.
const afterRows = `
CREATE UNIQUE INDEX people_by_id ON people (id);
CREATE UNIQUE INDEX places_by_id ON places (id);
CREATE INDEX ties_by_person ON ties (person);
CREATE INDEX ties_by_other ON ties (other);
CREATE INDEX history_by_person ON history (person);
CREATE VIEW knows AS
	SELECT person, other, kind, strength, since, origin_kind, origin, through FROM ties
	UNION ALL
	SELECT other, person, CASE kind WHEN 'parent' THEN 'child' WHEN 'child' THEN 'parent' ELSE kind END,
		strength, since, origin_kind, origin, through FROM ties;`

// writeSQLite builds a database in a temporary folder, and copies it to w.
func writeSQLite(ctx context.Context, w io.Writer, s *society.Society) error {
	dir, err := os.MkdirTemp("", "folk-society-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "society.db")
	db, err := sql.Open("sqlite", path+"?_pragma=journal_mode(off)&_pragma=synchronous(off)")
	if err != nil {
		return err
	}
	if err := errors.Join(fill(ctx, db, s), db.Close()); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

func fill(ctx context.Context, db *sql.DB, s *society.Society) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	types := map[kind]string{whole: "INTEGER", number: "REAL", text: "TEXT", truth: "INTEGER"}
	for _, t := range tables(s) {
		columns := make([]string, len(t.columns))
		for i, c := range t.columns {
			columns[i] = `"` + strings.ReplaceAll(c.name, `"`, `""`) + `" ` + types[c.kind]
		}
		if _, err := tx.Exec(fmt.Sprintf("CREATE TABLE %s (%s) STRICT", t.name, strings.Join(columns, ", "))); err != nil {
			return err
		}
		insert, err := tx.Prepare(fmt.Sprintf("INSERT INTO %s VALUES (?%s)", t.name, strings.Repeat(", ?", len(columns)-1)))
		if err != nil {
			return err
		}
		if err := t.each(ctx, func(row []any) error {
			_, err := insert.Exec(row...)
			return err
		}); err != nil {
			return err
		}
	}
	if _, err := tx.ExecContext(ctx, afterRows); err != nil {
		return err
	}
	return tx.Commit()
}
