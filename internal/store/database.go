package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

// format is the version of the files that this package writes. A database keeps it as its
// user_version, and a row of results before its fingerprint.
const format = 1

func otherFormat(version int) error {
	return fmt.Errorf("it has format %d, and this version reads format %d; nothing was written", version, format)
}

// stamp is the SQL that marks a database with the format.
func stamp() string { return fmt.Sprintf("PRAGMA user_version = %d;", format) }

// A Database is a new SQLite file, built in one transaction in a temporary folder.
type Database struct {
	*sql.Tx
	db   *sql.DB
	path string
}

// IsDatabase reports whether a path has one of SQLite's usual extensions.
func IsDatabase(path string) bool {
	return slices.Contains([]string{".db", ".sqlite", ".sqlite3"}, strings.ToLower(filepath.Ext(path)))
}

// NewDatabase returns an empty database. The caller defers [Database.Discard].
func NewDatabase() (*Database, error) {
	dir, err := os.MkdirTemp("", "folk-")
	if err != nil {
		return nil, err
	}
	d := &Database{path: filepath.Join(dir, "new.db")}
	if d.db, err = openDatabase(d.path, "_pragma=journal_mode(off)&_pragma=synchronous(off)"); err == nil {
		d.Tx, err = d.db.Begin()
	}
	if err == nil {
		_, err = d.Exec(stamp())
	}
	if err != nil {
		d.Discard()
		return nil, err
	}
	return d, nil
}

func openDatabase(path, options string) (*sql.DB, error) {
	full, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(full), "/"), RawQuery: options}
	return sql.Open("sqlite", uri.String())
}

// WriteTo finishes the database, and copies it to w.
func (d *Database) WriteTo(w io.Writer) (int64, error) {
	if err := errors.Join(d.Commit(), d.db.Close()); err != nil {
		return 0, err
	}
	file, err := os.Open(d.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return io.Copy(w, file)
}

// Discard removes the temporary folder.
func (d *Database) Discard() {
	if d.Tx != nil {
		_ = d.Rollback()
	}
	if d.db != nil {
		_ = d.db.Close()
	}
	_ = os.RemoveAll(filepath.Dir(d.path))
}

// Identifier quotes a name for SQL.
func Identifier(name string) string {
	return `"` + strings.NewReplacer(`"`, `""`, "\x00", "\uFFFD").Replace(name) + `"`
}

// unusedName returns a name, lengthened until it is none of those taken. SQLite ignores letter case.
func unusedName(name string, taken []string) string {
	for i := 0; i < len(taken); i++ {
		if strings.EqualFold(taken[i], name) {
			name, i = name+"_", -1
		}
	}
	return name
}
