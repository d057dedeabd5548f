package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/folkwork/folkwork/internal/atomicfile"
)

// A file is one in an archive.
type file struct {
	name, source string
	executable   bool
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// made is the time of every file, so that the same source gives the same archive.
var made = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// copyFiles copies each file to the writer that begin returns for it.
func copyFiles(files []file, begin func(f file, size int) (io.Writer, error)) error {
	for _, f := range files {
		data, err := os.ReadFile(f.source)
		if err != nil {
			return err
		}
		w, err := begin(f, len(data))
		if err != nil {
			return err
		} else if _, err := w.Write(data); err != nil {
			return err
		}
	}
	return nil
}

func writeTar(path, folder string, files []file) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		packed := gzip.NewWriter(w)
		archive := tar.NewWriter(packed)
		err := copyFiles(files, func(f file, size int) (io.Writer, error) {
			header := tar.Header{Name: folder + "/" + f.name, Size: int64(size), Mode: int64(f.mode()), ModTime: made}
			return archive, archive.WriteHeader(&header)
		})
		return errors.Join(err, archive.Close(), packed.Close())
	})
}

func writeZip(path, folder string, files []file) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		err := copyFiles(files, func(f file, _ int) (io.Writer, error) {
			header := zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: made}
			header.SetMode(f.mode())
			return archive.CreateHeader(&header)
		})
		return errors.Join(err, archive.Close())
	})
}
