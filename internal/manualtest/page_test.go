// Package manualtest runs the commands and the code that README.md, docs and the examples'
// pages show.
//
// What a page takes for granted is in testdata/PAGE.txtar:
//
//   - Its comment is shell that runs before the page's own commands, among its files.
//   - {{TEXT}} in a file stands for the first of the page's blocks that has that text.
//   - Each folder with a world.yaml is a scenario that must pass folk check, and start.
//     Its documents are merged in order, and a main.lua beside it is its script.
//
// A block of YAML or Lua that no scenario includes is held only to the schemas and the words.
package manualtest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/rogpeppe/go-internal/txtar"
)

// root is the top of the repository.
var root = must(filepath.Abs("../.."))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type page struct {
	path   string // from the root
	prose  string // all but the blocks
	blocks []block
}

// A block is fenced code.
type block struct {
	place, language, text string
	// copyOf is the file that it lists, if a comment above it names one.
	copyOf string
}

var fenced = regexp.MustCompile("(?ms)^(?:<!-- (\\S+) -->\n)?```(\\w*)\n(.*?)^```$")

func readPage(path string) page {
	text := strings.ReplaceAll(string(must(os.ReadFile(filepath.Join(root, path)))), "\r", "")
	p := page{path: path, prose: fenced.ReplaceAllString(text, "")}
	for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
		group := func(i int) string { return text[max(at[2*i], 0):max(at[2*i+1], 0)] }
		line := 1 + strings.Count(text[:at[4]], "\n")
		p.blocks = append(p.blocks, block{fmt.Sprint(path, ":", line), group(2), group(3), group(1)})
	}
	return p
}

func pages() (all []page) {
	for _, pattern := range []string{"README.md", "docs/*.md", "examples/*/README.md", "bindings/*/README.md"} {
		for _, path := range must(fs.Glob(os.DirFS(root), pattern)) {
			all = append(all, readPage(path))
		}
	}
	return all
}

var inclusion = regexp.MustCompile(`\{\{(.+?)\}\}\n`)

// givens returns what the page takes for granted, with its blocks put in.
func (p page) givens(t *testing.T) *txtar.Archive {
	name := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(p.path, "docs/"), ".md"), "/", "_")
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	if errors.Is(err, fs.ErrNotExist) {
		return new(txtar.Archive)
	} else if err != nil {
		t.Fatal(err)
	}
	for i, file := range archive.Files {
		archive.Files[i].Data = inclusion.ReplaceAllFunc(file.Data, func(match []byte) []byte {
			wanted := string(match[2 : len(match)-3])
			at := slices.IndexFunc(p.blocks, func(b block) bool { return strings.Contains(b.text, wanted) })
			if at < 0 {
				t.Fatalf("testdata/%s.txtar includes a block with %q, and %s has none", name, wanted, p.path)
			}
			return []byte(p.blocks[at].text)
		})
	}
	return archive
}

var (
	link     = regexp.MustCompile(`\]\(([^)\s#]*)(?:#([^)]*))?\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	codeSpan = regexp.MustCompile("`[^`]+`")
)

// anchors returns those that GitHub gives a page's headings.
func (p page) anchors() (all []string) {
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(p.prose, -1) {
		anchor := strings.Map(func(r rune) rune {
			if r == ' ' {
				return '-'
			} else if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' {
				return unicode.ToLower(r)
			}
			return -1
		}, link.ReplaceAllString(match[1], ""))
		if seen[anchor]++; seen[anchor] > 1 {
			anchor = fmt.Sprint(anchor, "-", seen[anchor]-1)
		}
		all = append(all, anchor)
	}
	return all
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, p := range pages() {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(p.prose, ""), -1) {
			target, anchor := p.path, match[2]
			if strings.Contains(match[1], "://") {
				continue
			} else if match[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(p.path), match[1]))
			}
			if _, err := fs.Stat(os.DirFS(root), target); err != nil {
				t.Errorf("%s links to %s: %v", p.path, match[1], err)
			} else if anchor != "" && !slices.Contains(readPage(target).anchors(), anchor) {
				t.Errorf("%s links to #%s, and %s has only %v", p.path, anchor, target, readPage(target).anchors())
			}
		}
	}
}
