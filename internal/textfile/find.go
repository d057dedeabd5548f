package textfile

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/folkwork/folkwork/internal/problem"
)

// Find returns the path in fsys that a user meant by name, which may have
// Windows separators, other letter case, or accents composed another way. It
// refuses a path that leaves fsys. If nothing matches, the error is also
// [fs.ErrNotExist].
func Find(fsys fs.FS, name string) (string, error) {
	at := problem.Place{File: name}
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if drive := len(clean) > 2 && clean[1:3] == ":/"; drive || !fs.ValidPath(clean) {
		return "", at.Errorf("the path must stay inside the folder that it starts from")
	}
	if _, err := fs.Stat(fsys, clean); err == nil {
		return clean, nil
	}
	found := "."
	for part := range strings.SplitSeq(clean, "/") {
		// A folder that is spelt right need not be listed, and perhaps cannot be.
		if _, err := fs.Stat(fsys, path.Join(found, part)); err == nil {
			found = path.Join(found, part)
			continue
		}
		entries, err := fs.ReadDir(fsys, found)
		if err != nil {
			return "", notFound{at.Errorf("no such file: cannot list %q", found)}
		}
		var names, matches []string
		for _, entry := range entries {
			if entry.Name() == part {
				matches = []string{part}
				break
			}
			names = append(names, entry.Name())
			if strings.EqualFold(norm.NFC.String(entry.Name()), norm.NFC.String(part)) {
				matches = append(matches, entry.Name())
			}
		}
		switch len(matches) {
		case 0:
			hint := ""
			if near, ok := problem.Nearest(part, names); ok {
				hint = fmt.Sprintf("; did you mean %q?", path.Join(found, near))
			}
			return "", notFound{at.Errorf("no such file%s", hint)}
		case 1:
			found = path.Join(found, matches[0])
		default:
			return "", at.Errorf("%q could mean %q or %q; spell it exactly", part, matches[0], matches[1])
		}
	}
	return found, nil
}

type notFound struct{ error }

func (e notFound) Unwrap() []error { return []error{e.error, fs.ErrNotExist} }
