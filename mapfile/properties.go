package mapfile

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// properties reads those of a Tiled thing, over the ones it inherits.
func (r *tiledReader) properties(owner *node, inherited ...Properties) Properties {
	all := Properties{}
	for _, more := range inherited {
		if owner.spend(propertyBytes * len(more)) {
			maps.Copy(all, more)
		}
	}
	list := owner.get("properties")
	for p := range list.children() {
		if list.doc.json && list.text[0] == '{' { // Before Tiled 1.2 they had no types.
			all[p.name] = p.value()
		} else {
			all[p.get("name").string()] = r.property(p)
		}
	}
	if len(all) == 0 {
		return nil
	}
	return all
}

// ownProperties leaves out those of a tile that merely repeat its class's
// defaults, which must not hide the defaults of an object of another class.
func (r *tiledReader) ownProperties(t Tile) Properties {
	own, defaults := maps.Clone(t.Properties()), r.classes[t.Class()]
	maps.DeleteFunc(own, func(name string, v any) bool { return same(v, defaults[name]) })
	return own
}

func (r *tiledReader) property(p *node) any {
	value := p.get("value")
	if value == nil && !p.doc.json {
		value = p // Text of several lines is the element's content.
	}
	switch kind := p.get("type").string(); kind {
	case "int", "float":
		return value.float()
	case "bool":
		return value.bool(false)
	case "object":
		if value.int() == 0 {
			return nil
		}
		return value.string()
	case "list":
		list, items := []any{}, p.each("item", "value")
		for item := range items {
			list = append(list, r.property(item))
		}
		return list
	case "class":
		set := map[string]any(r.properties(p))
		if p.doc.json {
			set, _ = value.value().(map[string]any)
		}
		return overlay(p, r.classes[p.get("propertytype", "propertyType").string()], set)
	}
	if p.doc.json {
		return value.value()
	}
	return value.string()
}

// overlay returns a class's default members with those that are set in their place.
func overlay(at *node, defaults, set map[string]any) map[string]any {
	all := map[string]any{}
	if !at.spend(recordBytes + propertyBytes*len(defaults)) {
		return all
	}
	maps.Copy(all, defaults)
	maps.Copy(all, set)
	for name, v := range defaults {
		inner, isRecord := set[name].(map[string]any)
		if under, wasRecord := v.(map[string]any); wasRecord && (isRecord || set[name] == nil) {
			all[name] = overlay(at, under, inner)
		}
	}
	return all
}

// readClasses reads the defaults of custom classes, which maps do not repeat.
func (r *tiledReader) readClasses(dir string) {
	name := r.findClasses(dir)
	if name == "" {
		return
	}
	list := r.read(name).parse()
	if list != nil && strings.HasPrefix(list.text, "{") {
		list = list.get("propertyTypes")
	}
	definitions := map[string]*node{}
	for n := range list.children() {
		if n.get("type").string() == "class" {
			definitions[n.get("name").string()] = n
		}
	}
	r.classes = map[string]Properties{}
	r.level.defined = slices.Sorted(maps.Keys(definitions))
	for _, class := range r.level.defined {
		r.define(class, definitions, 1)
	}
}

// define reads a class, after the classes of its members.
func (r *tiledReader) define(class string, definitions map[string]*node, depth int) {
	n := definitions[class]
	if n == nil || r.classes[class] != nil {
		return
	}
	if err := r.checkDepth(depth); err != nil {
		n.fail("%v", err)
	}
	r.classes[class] = Properties{}
	for member := range n.get("members").children() {
		r.define(member.get("propertytype", "propertyType").string(), definitions, depth+1)
		r.classes[class][member.get("name").string()] = r.property(member)
	}
}

// findClasses looks for exported property types or a Tiled project, in dir and
// the three folders above it. A folder that cannot be listed has neither.
func (r *tiledReader) findClasses(dir string) string {
	for range 4 {
		entries, _ := fs.ReadDir(r.fsys, dir)
		var exported, project string
		for _, e := range entries {
			if strings.EqualFold(e.Name(), "propertytypes.json") {
				exported = e.Name()
			} else if strings.EqualFold(path.Ext(e.Name()), ".tiled-project") {
				project = cmp.Or(project, e.Name())
			}
		}
		if name := cmp.Or(project, exported); name != "" {
			return path.Join(dir, name)
		}
		dir = path.Join(dir, "..")
	}
	return ""
}
