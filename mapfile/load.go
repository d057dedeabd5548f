package mapfile

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"strings"
)

// Load reads a map file, which may be gzipped, and tells its format from its
// contents.
func Load(fsys fs.FS, name string) (*File, error) {
	text, err := readText(fsys, name)
	if err != nil {
		return nil, err
	}
	var level *Level
	if isMovingAI(text) {
		level, err = parseMovingAI(name, text)
	} else {
		level, err = ParseText(name, 1, text)
	}
	if err != nil {
		return nil, err
	}
	return &File{Name: name, Format: level.format, Levels: []*Level{level}}, nil
}

func readText(fsys fs.FS, name string) (string, error) {
	data, err := fs.ReadFile(fsys, name)
	if z, zerr := gzip.NewReader(bytes.NewReader(data)); zerr == nil {
		data, err = io.ReadAll(io.LimitReader(z, 1<<28))
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err
}
