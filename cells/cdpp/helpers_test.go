package cdpp_test

import (
	"strings"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
)

// changes advances a run, and returns the rows of its table of changes.
func changes(run *cells.Run, until int64) ([]string, error) {
	var table strings.Builder
	w := cdpp.NewChangeWriter(&table, run)
	run.Watch(w.Add)
	err := run.Advance(until)
	if err == nil {
		err = w.Flush()
	}
	rows := strings.Split(strings.TrimSuffix(table.String(), "\n"), "\n")
	return rows[1:], err
}
