// Package atomicfile writes files so that a reader, or a crash, sees either the
// earlier file or the whole new one.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

const bufferSize = 1 << 16

// A File gathers output beside its destination until [File.Commit].
type File struct {
	*bufio.Writer
	file *os.File
	path string // as the user gave it
	dest string // with links followed; empty when writing straight to a device or pipe
}

// Create starts a file that will replace path. The caller defers
// [File.Discard]. A device or a pipe cannot be replaced, so it is written to.
func Create(path string) (*File, error) {
	f := &File{path: path, dest: path}
	var err error
	switch info, statErr := os.Stat(path); {
	case statErr != nil:
		err = f.open()
	case info.IsDir():
		err = errors.New("it is a folder")
	case !info.Mode().IsRegular():
		f.dest = ""
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
		f.Writer = bufio.NewWriterSize(f.file, bufferSize)
	default:
		if f.dest, err = filepath.EvalSymlinks(path); err == nil {
			err = f.open()
		}
		if err == nil {
			_ = f.file.Chmod(info.Mode().Perm()) // some file systems have no modes
		}
	}
	if err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

func (f *File) open() (err error) {
	name := filepath.Join(filepath.Dir(f.dest), ".folk-"+rand.Text()[:10]+".part")
	f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		f.Writer = bufio.NewWriterSize(f.file, bufferSize)
		unfinished.Store(f, name)
	}
	return err
}

// unfinished has the temporary name of each File that is being written.
var unfinished sync.Map

// DiscardAll removes every temporary file, for a program that must exit at once.
func DiscardAll() {
	for _, name := range unfinished.Range {
		os.Remove(name.(string))
	}
}

// CommitAs is Commit to another path in the same folder.
func (f *File) CommitAs(path string) error {
	if f.dest == "" {
		return errors.Join(f.Commit(), errors.ErrUnsupported)
	}
	f.path, f.dest = path, path
	return f.Commit()
}

// Commit puts the file in place, or reports the first error in writing it.
func (f *File) Commit() error { return CommitAll(f) }

// finish puts all of the temporary file on the disk.
func (f *File) finish() error {
	err := f.Flush()
	if err == nil && f.dest != "" {
		err = f.file.Sync()
	}
	if closeErr := f.file.Close(); err == nil {
		err = closeErr
	}
	return f.explain(err)
}

func (f *File) replace() error {
	if f.dest == "" {
		return nil
	}
	return f.explain(os.Rename(f.file.Name(), f.dest))
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	f.file.Close()
	if f.dest != "" {
		os.Remove(f.file.Name())
		unfinished.Delete(f)
	}
}

func (f *File) explain(err error) error {
	if err == nil {
		return nil
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // its path is the temporary one
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Write replaces path with what write produces, unless write fails.
func Write(path string, write func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := write(f); err != nil {
		return err
	}
	return f.Commit()
}
