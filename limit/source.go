package limit

import (
	"io"
	"io/fs"
)

// Of returns the limits on reading from a source, which is an [fs.FS] or an [io.Reader], with
// the defaults filled in. A source has limits of its own if it has the method Limits() Set.
// Every function in Folkwork that reads one heeds them.
func Of(source any) Set {
	if s, ok := source.(interface{ Limits() Set }); ok {
		return s.Limits().Filled()
	}
	return Set{}.Filled()
}

// FS returns fsys, to be read within s.
func (s Set) FS(fsys fs.FS) fs.FS { return files{fsys, s} }

// Reader returns r, to be read within s.
func (s Set) Reader(r io.Reader) io.Reader { return reader{r, s} }

type files struct {
	fs.FS
	limits Set
}

func (f files) Limits() Set { return f.limits }

// Stat spares a file system that has its own from opening the file.
func (f files) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }

type reader struct {
	io.Reader
	limits Set
}

func (r reader) Limits() Set { return r.limits }
