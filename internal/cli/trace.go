package cli

import (
	"fmt"

	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/sim"
)

// A traceFile is what --trace writes: JSON Lines or, by its extension, an SQLite database.
type traceFile struct {
	path   string
	file   *atomicfile.File
	db     *store.TraceDatabase // or nil
	record func(sim.Record)
}

// newTraceFile opens a trace. The caller defers [traceFile.discard].
func newTraceFile(path string) (t *traceFile, err error) {
	t = &traceFile{path: path}
	if t.file, err = atomicfile.Create(path); err != nil {
		return nil, err
	} else if !store.IsDatabase(path) {
		t.record = store.Trace(t.file)
		return t, nil
	} else if t.db, err = store.NewTraceDatabase(); err != nil {
		t.file.Discard()
		return nil, err
	}
	t.record = t.db.Record
	return t, nil
}

func (t *traceFile) commitAs(path string) error {
	if t.db != nil {
		if _, err := t.db.WriteTo(t.file); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
	}
	if path == t.path {
		return t.file.Commit()
	}
	return t.file.CommitAs(path)
}

// keepFailed keeps the trace of a failed run, when it is most wanted, beside any earlier
// trace. t may be nil.
func (t *traceFile) keepFailed(failure error) error {
	if t == nil || t.commitAs(t.path+".failed") != nil {
		return failure
	}
	return fmt.Errorf("%w\n  the trace up to here is in %s.failed", failure, t.path)
}

func (t *traceFile) discard() {
	if t.file.Discard(); t.db != nil {
		t.db.Discard()
	}
}
