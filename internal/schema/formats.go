package schema

import (
	"slices"

	"github.com/folkwork/folkwork/internal/yamlfile"
)

// A Format is a kind of YAML file.
type Format struct {
	Name, Title string
	Table
}

// Formats are all that the engine reads, with the scenario first.
var Formats = []Format{
	{"world", "Folkwork scenario", World},
	{"society", "Folkwork society", Society},
	{"beliefs", "Folkwork belief rules", Beliefs},
}

// FormatOf returns the format that has all of a document's top-level keys.
func FormatOf(root yamlfile.Node) (Format, bool) {
	if !root.IsMap() || root.Entries() == nil {
		return Format{}, false
	}
	for _, f := range Formats {
		if !slices.ContainsFunc(root.Entries(), func(e yamlfile.Entry) bool { return f.Get(e.Name) == nil }) {
			return f, true
		}
	}
	return Format{}, false
}
