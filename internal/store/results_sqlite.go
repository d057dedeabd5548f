package store

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"strings"
)

// sqliteResults has one table, runs. Its primary key keeps a row from being doubled.
type sqliteResults struct {
	Sweep
	db     *sql.DB
	tx     *sql.Tx // nil between flushes
	insert *sql.Stmt
}

func openSQLite(path string, s Sweep) (backend, error) {
	db, err := openDatabase(path, "_pragma=busy_timeout(5000)")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	columns := s.quotedColumns()
	create := "CREATE TABLE runs (run INTEGER PRIMARY KEY, " + strings.Join(columns[1:], ", ") + ")"
	var tables, ours, version int
	const survey = "SELECT count(*), count(CASE WHEN sql = ? THEN 1 END), (SELECT * FROM pragma_user_version) FROM sqlite_schema"
	err = db.QueryRow(survey, create).Scan(&tables, &ours, &version)
	if err == nil && tables == 0 {
		_, err = db.Exec(stamp() + create)
	} else if err == nil && version > format {
		err = otherFormat(version)
	} else if err == nil && ours == 0 {
		err = errOtherSweep
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	return &sqliteResults{Sweep: s, db: db}, nil
}

func (s Sweep) quotedColumns() (quoted []string) {
	var names []string
	for _, name := range s.columns() {
		names = append(names, unusedName(name, names))
		quoted = append(quoted, Identifier(names[len(names)-1]))
	}
	return quoted
}

func (q *sqliteResults) scan(f func(Result, string) error) error {
	rows, err := q.db.Query(fmt.Sprintf("SELECT run, point, %s FROM runs ORDER BY run", strings.Join(q.quotedColumns()[3+len(q.Params):], ", ")))
	if err != nil {
		return err
	}
	defer rows.Close()
	row, measures := Result{Measures: make([]float64, len(q.Measures))}, make([]sql.NullFloat64, len(q.Measures))
	var fingerprint string
	cells := []any{&row.Run, &row.Point}
	for i := range measures {
		cells = append(cells, &measures[i])
	}
	for cells = append(cells, &fingerprint); rows.Next(); {
		if err := rows.Scan(cells...); err != nil {
			return err
		}
		for i, m := range measures {
			if row.Measures[i] = m.Float64; !m.Valid {
				row.Measures[i] = math.NaN()
			}
		}
		if err := f(row, fingerprint); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (q *sqliteResults) add(r Result) (err error) {
	cells := append([]any{r.Run, r.Point, int64(r.Seed)}, r.Params...)
	for _, x := range r.Measures {
		cells = append(cells, sql.NullFloat64{Float64: x, Valid: !math.IsNaN(x)})
	}
	if q.tx == nil {
		if q.tx, err = q.db.Begin(); err == nil {
			q.insert, err = q.tx.Prepare("INSERT INTO runs VALUES (" + strings.Repeat("?, ", len(cells)) + "?)")
		}
	}
	if err == nil {
		_, err = q.insert.Exec(append(cells, q.Fingerprint)...)
	}
	if err != nil && strings.Contains(err.Error(), "UNIQUE") {
		return errors.Join(errBusy, err)
	}
	return err
}

func (q *sqliteResults) flush() error {
	tx := q.tx
	if q.tx = nil; tx == nil {
		return nil
	}
	return tx.Commit()
}

func (q *sqliteResults) close() error { return q.db.Close() }
