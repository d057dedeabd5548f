package words

import (
	"fmt"
	"slices"
	"strings"
)

// Reference returns the manual's page of words, in Markdown.
func Reference() string {
	var b strings.Builder
	b.WriteString("# The engine's words\n\nThese are the functions that Folkwork adds to Lua. A parameter marked `?` may be left out.\n" +
		"Times are in seconds, and a length of time may also be text, such as `\"1h30m\"`. A `kind` or an `action` is given by name. A script may use a word's name for something of its own.\n")
	for _, topic := range topics() {
		b.WriteString("\n## " + topic.title + "\n\n| Word | Meaning |\n|---|---|\n")
		for _, w := range topic.words {
			b.WriteString("| `" + w.usage + "` | " + w.doc + " |\n")
		}
	}
	return b.String()
}

const annotationsHead = `---@meta
-- Folkwork's words, for the Lua language server. No scenario runs this file.

---@class Layer
local layer = {}

---@type table<string, Layer>
layers = {}

random = {}

---@type any, any, any, any, any, any, any, any
world, params, data, resources, tallies, levels, networks, society = {}, {}, {}, {}, {}, {}, {}, {}
`

// Annotations returns the words as a definition file of the Lua language server.
func Annotations() string {
	var b strings.Builder
	b.WriteString(annotationsHead)
	for _, topic := range topics() {
		for _, w := range topic.words {
			fmt.Fprintf(&b, "\n---`%s`\n---\n---%s\n", w.usage, w.doc)
			names := w.luaParameters()
			for _, name := range names {
				fmt.Fprintf(&b, "---@param %s any\n", name)
			}
			fmt.Fprintf(&b, "---@return any ...\nfunction %s(%s) end\n", w.name(), strings.ReplaceAll(strings.Join(names, ", "), "?", ""))
		}
	}
	return b.String()
}

// luaParameters are as the language server has them, with a ? on those that may be left out.
func (w word) luaParameters() []string {
	if strings.HasSuffix(w.usage, "}") {
		return []string{"definition"}
	}
	var names []string
	for name := range strings.FieldsFuncSeq(w.usage[len(w.name()):], func(r rune) bool { return strings.ContainsRune("(, )", r) }) {
		if name == "…" {
			name = "..."
		} else if slices.Contains(names, name) {
			name = "other_" + name
		}
		names = append(names, name)
	}
	return names
}
