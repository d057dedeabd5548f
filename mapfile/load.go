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
	"github.com/folkwork/folkwork/limit"
)

// Load reads a map file, and tells its format from its contents. The files that
// it refers to are found relative to it, and must be in fsys too. It heeds
// [limit.Of] fsys.
func Load(fsys fs.FS, name string) (*File, error) {
	ld := &loader{fsys: fsys, limits: limit.Of(fsys)}
	ld.budget = mapShare * ld.limits.Unpacked * limit.MB
	d := ld.read(name)
	if d == nil {
		return nil, ld.err
	}
	var levels []*Level
	switch {
	case looksStructured.MatchString(d.text) || slices.Contains([]string{".tmx", ".tmj", ".json", ".ldtk"}, strings.ToLower(path.Ext(name))):
		levels = ld.readEditorMap(d.parse())
	case isMovingAI(d.text):
		levels = make([]*Level, 1)
		levels[0], ld.err = parseMovingAI(d.name, d.text, ld.limits)
	default:
		levels = make([]*Level, 1)
		levels[0], ld.err = parseText(d.name, 1, d.text, ld.limits)
	}
	if ld.err != nil {
		return nil, ld.err
	}
	for _, level := range levels {
		level.limits = ld.limits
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
	mapShare   = 2    // times the limit on one file, in memory as estimated from the sizes below
	maxMembers = 1000 // of a JSON object that Tiled or LDtk defines

	nodeBytes     = 100
	valueBytes    = 24 // what is kept of a JSON node, once it has been read
	propertyBytes = 64
	recordBytes   = 400 // a layer, an object or a record
)

// A loader is the state of one call of Load.
type loader struct {
	fsys    fs.FS
	sources []string
	limits  limit.Set
	budget  int64
	err     error // the first
}

// checkDepth says whether a depth of nesting is past the limit.
func (ld *loader) checkDepth(depth int) error {
	if int64(depth) > ld.limits.Nesting {
		return limit.Errorf("nesting", "this is nested too deeply: the limit is %d levels", ld.limits.Nesting)
	}
	return nil
}

// limits are those of the load that n, which may be nil, is part of.
func (n *node) limits() limit.Set {
	if n == nil {
		return limit.Set{}
	}
	return n.doc.limits
}

// spend takes from the budget, and reports whether to go on.
func (n *node) spend(bytes int) bool {
	if n == nil {
		return false
	}
	if n.doc.budget -= int64(bytes); n.doc.budget < 0 {
		n.fail("%v", limit.Errorf("unpacked", "the map is too large: the limit is %d MB of memory, at 4 bytes for a cell of a layer",
			mapShare*n.doc.limits.Unpacked))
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
	ld.budget -= int64(len(d.text))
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
