package census

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"strings"

	"github.com/folkwork/folkwork/internal/store"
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

func writeSQLite(ctx context.Context, w io.Writer, s *society.Society) error {
	db, err := store.NewDatabase()
	if err != nil {
		return err
	}
	defer db.Discard()
	if err = fill(ctx, db.Tx, s); err == nil {
		_, err = db.WriteTo(w)
	}
	return err
}

func fill(ctx context.Context, tx *sql.Tx, s *society.Society) error {
	types := map[kind]string{whole: "INTEGER", number: "REAL", text: "TEXT", truth: "INTEGER"}
	for _, t := range tables(s) {
		columns := make([]string, len(t.columns))
		for i, c := range t.columns {
			columns[i] = store.Identifier(c.name) + " " + types[c.kind]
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
	_, err := tx.ExecContext(ctx, afterRows)
	return err
}
