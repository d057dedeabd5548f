package scenario

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/network"
)

// readData reads the data tables and the networks, whose files users can replace.
func (b *builder) readData() {
	for _, e := range named(b.root.Get("data")) {
		data := words.Data{Name: e.Name}
		if name, ok := b.dataFile(e); ok {
			var err error
			data.Contents, err = b.readTable(name, e.Value)
			b.problems.Add(err)
		}
		b.spec.Data = append(b.spec.Data, data)
	}
	for _, e := range listed(b.root.Get("networks")) {
		if !b.room(e) {
			continue
		}
		net := words.Network{Name: e.Name, Network: network.Add(b.Model, e.Name, e.Value.Get("directed").Bool(false))}
		if name, ok := b.dataFile(e); ok {
			var err error
			net.Graph, err = once(b.files, "network "+name, func() (*network.Graph, error) {
				text, err := textfile.ReadFile(b.files, name) // whole, so that too large a file is refused at once
				if err != nil {
					return nil, err
				}
				return network.Read(name, strings.NewReader(text))
			})
			b.problems.Add(err)
		}
		b.spec.Networks = append(b.spec.Networks, net)
	}
	for _, name := range slices.Sorted(maps.Keys(b.settings.Data)) {
		if !slices.Contains(b.Data, name) {
			b.problems.Add(problem.Place{File: b.files.Main}.Errorf("there is no data %q to replace%s", name, problem.Hint(name, b.Data)))
		}
	}
}

func (b *builder) dataFile(e yamlfile.Entry) (string, bool) {
	if slices.Contains(b.Data, e.Name) {
		e.Key.Fail("%s names both data and a network", e.Name)
	}
	b.Data = append(b.Data, e.Name)
	if given, ok := b.settings.Data[e.Name]; ok {
		return given, given != ""
	} else if e.Value.IsMap() {
		return b.file(e.Value.Get("file"))
	}
	return b.file(e.Value)
}

func (b *builder) readTable(name string, n yamlfile.Node) (words.Contents, error) {
	shape := words.Shape{Key: n.Get("key").Text()}
	columns := n.Get("columns")
	if columns.IsList() {
		shape.Columns = texts(columns)
	} else {
		for _, e := range columns.Entries() {
			shape.Columns = append(shape.Columns, e.Name)
			switch choice(e.Value, schema.ColumnTypes) {
			case "number":
				shape.Numbers = append(shape.Numbers, e.Name)
			case "string":
				shape.Text = append(shape.Text, e.Name)
			case "date":
				shape.Text, shape.Dates = append(shape.Text, e.Name), append(shape.Dates, e.Name)
			}
		}
	}
	return once(b.files, fmt.Sprintf("data %s %q", name, shape), func() (words.Contents, error) {
		text, err := textfile.ReadFile(b.files, name)
		if err != nil {
			return words.Contents{}, err
		}
		if start := strings.TrimSpace(text); strings.Contains(strings.ToLower(path.Base(name)), ".json") || strings.HasPrefix(start, "{") {
			return words.ReadJSON(name, text, shape, b.files.limits)
		}
		return words.ReadCSV(name, text, shape, b.files.limits)
	})
}
