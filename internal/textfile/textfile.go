// Package textfile reads text and tables as people and their programs really
// save them, and writes CSV that other programs read safely.
//
// Text may be gzipped or alone in a zip; in UTF-8, UTF-16, UTF-32 or
// Windows-1252; with or without a byte-order mark; and with any line ending. It
// comes out as UTF-8 with "\n" line endings and composed accents (NFC). Errors
// are [*problem.Error] values.
package textfile

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/folkwork/folkwork/internal/bounded"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/limit"
)

// Read returns the clean text of r, within [limit.Of] it. The name is for errors.
func Read(name string, r io.Reader) (string, error) {
	return ReadAtMost(name, r, limit.Of(r).Unpacked*limit.MB)
}

// Decode returns the clean text of data. The name is for errors.
func Decode(name string, data []byte) (string, error) { return Read(name, bytes.NewReader(data)) }

// ReadFile returns the clean text of the file that [Find] finds.
func ReadFile(fsys fs.FS, name string) (string, error) {
	found, err := Find(fsys, name)
	if err != nil {
		return "", err
	}
	f, err := fsys.Open(found)
	if err != nil {
		return "", readError(found, err)
	}
	defer f.Close()
	return Read(found, limit.Of(fsys).Reader(f))
}

// ReadAtMost is [Read] for at most so many bytes.
func ReadAtMost(name string, r io.Reader, most int64) (string, error) {
	clean, err := Stream(name, r)
	if err != nil {
		return "", err
	}
	text, fits, err := bounded.Text(clean, most)
	if err != nil {
		return "", readError(name, err)
	} else if !fits {
		return "", tooLarge(name, most)
	}
	return text, nil
}

func tooLarge(name string, most int64) error {
	return problem.Place{File: name}.Errorf("%v", limit.Errorf("unpacked", "the file holds more than the limit of %.4g MB", float64(most)/limit.MB))
}

// Stream returns a reader of the clean text of r, of any length, in constant
// memory. Only a zip archive is first read whole.
func Stream(name string, r io.Reader) (io.Reader, error) {
	unpacked, err := unpack(name, r)
	if err != nil {
		return nil, readError(name, err)
	}
	in, head, err := peek(unpacked, 512)
	if err != nil {
		return nil, readError(name, err)
	}
	if bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")) {
		return nil, spreadsheet(name)
	}
	if wide := wideEncoding(head); wide != nil {
		in = wide.NewDecoder().Reader(in)
	}
	clean := transform.Chain(&cleaner{at: problem.Place{File: name, Line: 1}, lineStart: true}, norm.NFC)
	return namedReader{name, transform.NewReader(in, clean)}, nil
}

// peek returns up to the first n bytes of r, and a reader that starts with them.
func peek(r io.Reader, n int) (io.Reader, []byte, error) {
	buffered := bufio.NewReaderSize(r, max(n, 4<<10))
	head, err := buffered.Peek(n)
	if err == io.EOF {
		return bytes.NewReader(head), head, nil
	}
	return buffered, head, err
}

func unpack(name string, r io.Reader) (io.Reader, error) {
	most := limit.Of(r).File
	r, magic, err := peek(r, 4)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(magic, []byte(gzipMagic)):
		return gzip.NewReader(r)
	case string(magic) == "PK\x03\x04" || string(magic) == "PK\x05\x06":
		return unzip(name, r, most)
	}
	return r, nil
}

// Gunzip returns a reader of what r holds, whether or not that is gzipped. It is for
// files that are not text.
func Gunzip(r io.Reader) (io.Reader, error) {
	r, magic, err := peek(r, len(gzipMagic))
	if err != nil || string(magic) != gzipMagic {
		return r, err
	}
	return gzip.NewReader(r)
}

const gzipMagic = "\x1f\x8b"

func unzip(name string, r io.Reader, mostMB int64) (io.Reader, error) {
	data, fits, err := bounded.Read(r, mostMB*limit.MB)
	if err != nil {
		return nil, err
	} else if !fits {
		return nil, limit.Errorf("file", "it is larger than the limit of %d MB", mostMB)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	var files []*zip.File
	for _, f := range archive.File {
		switch {
		case f.Name == "[Content_Types].xml" || f.Name == "mimetype":
			return nil, spreadsheet(name)
		case !f.FileInfo().IsDir() && !strings.HasPrefix(path.Base(f.Name), "."):
			files = append(files, f) // macOS adds hidden files of its own
		}
	}
	if len(files) != 1 {
		return nil, problem.Place{File: name}.Errorf("the zip archive holds %d files, not one; unpack it and name the file to read", len(files))
	}
	return files[0].Open()
}

func spreadsheet(name string) error {
	return problem.Place{File: name}.Errorf("this is a spreadsheet or office document, not text; save it as CSV")
}

// A namedReader says which file its errors are about.
type namedReader struct {
	name string
	io.Reader
}

func (r namedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && err != io.EOF {
		err = readError(r.name, err)
	}
	return n, err
}

func readError(name string, err error) error {
	if known, ok := errors.AsType[*problem.Error](err); ok {
		return known
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return problem.Place{File: name}.Errorf("the file is cut short")
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	return problem.Place{File: name}.Errorf("cannot read the file: %v", err)
}
