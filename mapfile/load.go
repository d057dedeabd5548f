package mapfile

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
)

// Load reads a map file, and tells its format from its contents. The files that
// it refers to are found relative to it, and must be in fsys too.
func Load(fsys fs.FS, name string) (*File, error) {
	ld := &loader{fsys: fsys, budget: maxBytes}
	d := ld.read(name)
	if d == nil {
		return nil, ld.err
	}
	var levels []*Level
	switch {
	case looksStructured.MatchString(d.text) || slices.Contains([]string{".tmx", ".tmj", ".json", ".ldtk"}, path.Ext(name)):
		levels = ld.readEditorMap(d.parse())
	case isMovingAI(d.text):
		levels = make([]*Level, 1)
		levels[0], ld.err = parseMovingAI(d.name, d.text)
	default:
		levels = make([]*Level, 1)
		levels[0], ld.err = ParseText(d.name, 1, d.text)
	}
	if ld.err != nil {
		return nil, ld.err
	}
	return &File{Name: d.name, Format: levels[0].format, Levels: levels, Sources: ld.sources}, nil
}

// looksStructured tells XML and JSON from a text map that starts with < or {.
var looksStructured = regexp.MustCompile(`^\s*(<\?xml|<!--|<(map|tileset|template)\b|\{\s*"\w+"\s*:)`)

func (ld *loader) readEditorMap(root *node) []*Level {
	switch {
	case root == nil:
	case root.get("defs", "jsonVersion") != nil:
		return ld.readLDtk(root)
	case root.get("layerInstances") != nil:
		root.fail("this is one level of an LDtk project: give the project's .ldtk file instead")
	case root.doc.json && root.get("type", "tilewidth") == nil:
		root.fail("this is neither a Tiled map nor an LDtk project")
	default:
		return []*Level{ld.readTiled(root)}
	}
	return nil
}

// Limits on a map together with the files it refers to.
const (
	maxBytes   = 512 << 20 // of memory, as estimated from the sizes below
	maxMembers = 1000      // of a JSON object that Tiled or LDtk defines
	maxDepth   = 100
	tooDeep    = "this is nested too deeply: the limit is %d levels"

	nodeBytes     = 100
	valueBytes    = 24 // what is kept of a JSON node, once it has been read
	propertyBytes = 64
	recordBytes   = 400 // a layer, an object or a record
)

// A loader is the state of one call of Load.
type loader struct {
	fsys    fs.FS
	sources []string
	budget  int
	err     error // the first
}

// spend takes from the budget, and reports whether to go on.
func (n *node) spend(bytes int) bool {
	if n == nil {
		return false
	}
	if n.doc.budget -= bytes; n.doc.budget < 0 {
		n.fail("the map is too large: the limit is %d MiB of memory, at 4 bytes for a cell of a layer", maxBytes>>20)
	}
	return n.doc.err == nil
}

// count pays for the node itself.
func (n *node) count() bool {
	if n.doc.json {
		return n.spend(valueBytes)
	}
	return n.spend(nodeBytes)
}

// read returns a file's text as a document, or nil after an error.
func (ld *loader) read(name string) *document {
	d := &document{loader: ld}
	if ld.err == nil {
		d.name, ld.err = textfile.Find(ld.fsys, name)
	}
	if ld.err == nil {
		d.text, ld.err = textfile.ReadFile(ld.fsys, d.name)
	}
	if ld.err != nil {
		return nil
	}
	ld.budget -= len(d.text)
	if !slices.Contains(ld.sources, d.name) {
		ld.sources = append(ld.sources, d.name)
	}
	return d
}

// parse returns the document's root, or nil after an error.
func (d *document) parse() (root *node) {
	if d == nil {
		return nil
	}
	switch text := strings.TrimSpace(d.text); {
	case text == "":
		d.failAt(0, "the file is empty")
	case text[0] == '<':
		root = d.parseXML()
	default:
		d.json = true
		root = d.parseJSON()
	}
	if !root.spend(0) {
		return nil
	}
	return root
}

// follow opens the file that n names, and blames n if it cannot be read.
func (n *node) follow(what string) *node {
	ld := n.doc.loader
	if ld.err != nil {
		return nil
	}
	d := ld.read(n.path())
	if d == nil {
		cause := ld.err.Error()
		if e, ok := errors.AsType[*problem.Error](ld.err); ok {
			cause = e.Message
		}
		ld.err = nil
		n.fail("cannot read the %s %q: %s", what, n.string(), cause)
	}
	return d.parse()
}
