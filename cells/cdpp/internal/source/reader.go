package source

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
)

// maxRemarks bounds the slips and warnings that are spelt out.
const maxRemarks = 200

// A Reader opens the files of one model, and gathers remarks about them.
type Reader struct {
	FS fs.FS
	// Dir is the model's folder.
	Dir string
	// AsCDPP turns slips from errors into warnings.
	AsCDPP bool

	Errors, Warnings problem.List
}

// Slip reports something that CD++ misreads in silence, with what it does then.
// The caller goes on as CD++ would, so that all slips are found at once.
func (r *Reader) Slip(at Word, cdppDoes, format string, args ...any) {
	if r.AsCDPP {
		r.Warn(at, "%s; like CD++, this run %s", fmt.Sprintf(format, args...), cdppDoes)
	} else if e := remark(&r.Errors, at, format, args); e != nil {
		e.Notes = []string{"CD++ silently " + cdppDoes + "; --as-cdpp does the same"}
	}
}

// Warn reports something that is allowed but probably not meant.
func (r *Reader) Warn(at Word, format string, args ...any) { remark(&r.Warnings, at, format, args) }

func remark(list *problem.List, at Word, format string, args []any) *problem.Error {
	if len(*list) > maxRemarks {
		return nil
	}
	e := at.Errorf(format, args...)
	if len(*list) == maxRemarks {
		e.Message += " (further remarks are left out)"
	}
	*list = append(*list, e)
	return e
}

// Open reads a file by its path in the FS, whatever the letter case.
func (r *Reader) Open(name string) (Word, error) {
	found, err := textfile.Find(r.FS, name)
	if err != nil {
		return Word{}, err
	}
	text, err := textfile.ReadFile(r.FS, found)
	return NewText(found, text), err
}

// Beside reads a file that the model names. If there are several that differ
// only in case, it takes the one spelt as name.
func (r *Reader) Beside(at Word, name string) (Word, error) {
	name = strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/")
	found, err := textfile.Find(r.FS, path.Join(r.Dir, name))
	if err != nil {
		// The path may be one on the author's machine.
		var bareErr error
		if found, bareErr = textfile.Find(r.FS, path.Join(r.Dir, path.Base(name))); bareErr != nil {
			return Word{}, at.Errorf("%v", err)
		}
	}
	text, err := r.Open(found)
	if err != nil {
		return Word{}, at.Errorf("%v", err)
	}
	return text, nil
}
