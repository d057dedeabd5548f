package schema_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/scanner"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"go.yaml.in/yaml/v4"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/schema/schematest"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/society"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A sample is a sound YAML file, with the files beside it.
type sample struct {
	format, path, text string
	folder             fstest.MapFS
}

// read has the engine read a text in the sample's place.
func (s sample) read(text string) (err error) {
	files := fstest.MapFS{}
	maps.Copy(files, s.folder)
	files["world.yaml"] = &fstest.MapFile{Data: []byte(text)}
	switch s.format {
	case "world":
		_, err = scenario.Build(scenario.NewFiles(files, "world.yaml", "", limit.Set{}), scenario.Settings{})
	case "society":
		_, err = society.ReadConfig(files, "world.yaml")
	case "beliefs":
		_, err = belief.ReadConfig("world.yaml", strings.NewReader(text))
	}
	return err
}

// samples lists the tests' scenarios, the presets and the examples.
func samples() (all []sample) {
	for _, path := range must(filepath.Glob("../../testdata/scenarios/*.txtar")) {
		s := sample{format: "world", path: path, folder: fstest.MapFS{}}
		for _, f := range must(txtar.ParseFile(path)).Files {
			s.folder[f.Name] = &fstest.MapFile{Data: f.Data}
		}
		s.text = string(s.folder["world.yaml"].Data)
		all = append(all, s)
	}
	for _, source := range [][2]string{
		{"beliefs", "../../belief/presets/*.yaml"}, {"society", "../../society/internal/spec/presets/*.yaml"},
		{"world", "../cli/starter/world.yaml"}, {"world", "../../examples/*/world.yaml"},
	} {
		for _, path := range must(filepath.Glob(source[1])) {
			s := sample{source[0], path, string(must(os.ReadFile(path))), fstest.MapFS{}}
			for _, beside := range must(filepath.Glob(filepath.Dir(path) + "/*")) {
				s.folder[filepath.Base(beside)] = &fstest.MapFile{Data: must(os.ReadFile(beside))}
			}
			all = append(all, s)
		}
	}
	return all
}

func TestExamplesAndPresetsAreValid(t *testing.T) {
	all := samples()
	for _, s := range all {
		if err := schematest.Validate(s.format, s.text); err != nil {
			t.Errorf("%s: %v", s.path, err)
		}
	}
	if len(all) < 30 {
		t.Errorf("found only %d files", len(all))
	}
}

type object = map[string]any

// eachKey goes through a JSON Schema, and gives each key that is declared in it with a
// function that writes the least document to have something in that key's mapping.
func eachKey(s object, wrap func(inner string) string, visit func(key string, value object, wrap func(string) string)) {
	within := func(format string, args ...any) func(string) string {
		return func(inner string) string { return wrap(fmt.Sprintf(format, append(args, inner)...)) }
	}
	properties, _ := s["properties"].(object)
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		if s["additionalProperties"] == false {
			visit(key, properties[key].(object), wrap)
		}
		eachKey(properties[key].(object), within("{%s: %s}", key), visit)
	}
	if values, ok := s["additionalProperties"].(object); ok {
		eachKey(values, within("{x: %s}"), visit)
	}
	if items, ok := s["items"].(object); ok {
		eachKey(items, within("[%s]"), visit)
	}
	alternatives, _ := s["anyOf"].([]any)
	for _, alternative := range alternatives {
		eachKey(alternative.(object), wrap, visit)
	}
}

func eachKeyOf(f schema.Format, visit func(key string, value object, wrap func(string) string)) {
	var root object
	must(0, json.Unmarshal(f.JSON(), &root))
	eachKey(root, func(inner string) string { return inner }, visit)
	if field, ok := root["definitions"].(object); ok {
		eachKey(field["field"].(object), func(inner string) string { return "{world: {fields: {x: " + inner + "}}}" }, visit)
	}
}

func TestAMisspeltKeyFailsBothTheSchemaAndTheEngine(t *testing.T) {
	tried := map[string]bool{}
	for _, f := range schema.Formats {
		eachKeyOf(f, func(key string, value object, wrap func(string) string) {
			slip := key[:1] + key
			right, wrong := wrap("{"+key+": }"), wrap("{"+slip+": }")
			row := fmt.Sprint(key, value["description"])
			if tried[row] || strings.HasPrefix(wrong, "{society: {") && strings.Count(wrong, "{") > 2 {
				return // a table may stand in several places
			}
			tried[row] = true
			if err := schematest.Validate(f.Name, right); err != nil {
				t.Errorf("the schema refuses %s: %v", right, err)
			} else if schematest.Validate(f.Name, wrong) == nil {
				t.Errorf("the schema accepts %s", wrong)
			}
			want := fmt.Sprintf("unknown key %q; did you mean %q?", slip, key)
			if err := (sample{format: f.Name}).read(wrong); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s gives %v, want %s", wrong, err, want)
			}
		})
	}
	if t.Logf("%d keys", len(tried)); len(tried) < 300 {
		t.Errorf("tried only %d keys", len(tried))
	}
}

// Each value of the samples is replaced by others in turn. The validator and the engine
// share no code, so this shows that the JSON says what the tables do.
func TestAWrongTypeFailsBothTheSchemaAndTheEngine(t *testing.T) {
	const senseless = "[[[{a: [1]}]]]"
	slips := []string{"so so", "true", "1.5", "[1]", "{a: 1}"}
	freeForm := []string{"default", "equals", "attributes", "fields"}
	known, tried, refused := map[string]bool{}, map[string]bool{}, 0
	for _, f := range schema.Formats {
		eachKeyOf(f, func(key string, _ object, _ func(string) string) { known[key] = true })
	}
	for _, s := range samples() {
		if strings.Contains(s.path, "village") {
			continue // it takes long to build
		}
		var root yaml.Node
		must(0, yaml.Unmarshal([]byte(s.text), &root))
		eachValue(root.Content[0], []string{s.format}, known, func(path []string, value *yaml.Node) {
			name, original := strings.Join(path[max(len(path)-2, 0):], "."), *value
			if tried[name] || original.Anchor != "" {
				return
			}
			tried[name] = true
			for _, other := range []string{slips[len(tried)%len(slips)], senseless} {
				var replacement yaml.Node
				must(0, yaml.Unmarshal([]byte(other), &replacement))
				*value = *replacement.Content[0]
				text := string(must(yaml.Marshal(&root)))
				if schematest.Validate(s.format, text) != nil {
					if refused++; s.read(text) == nil {
						t.Errorf("%s: only the schema refuses %s as %s", s.path, other, name)
					}
					break
				} else if other == senseless && !slices.ContainsFunc(path, func(key string) bool { return slices.Contains(freeForm, key) }) {
					t.Errorf("%s: the schema accepts %s as %s", s.path, other, name)
				}
			}
			*value = original
		})
	}
	if t.Logf("%d wrong values in %d places", refused, len(tried)); refused < 300 {
		t.Errorf("only %d wrong values were refused", refused)
	}
}

// eachValue gives each value in a document with its path, where a user's own names are "*".
func eachValue(n *yaml.Node, path []string, known map[string]bool, visit func([]string, *yaml.Node)) {
	for i, child := range n.Content {
		key := "*"
		if n.Kind == yaml.MappingNode && i%2 == 0 {
			continue
		} else if n.Kind == yaml.MappingNode && known[n.Content[i-1].Value] {
			key = n.Content[i-1].Value
		}
		visit(append(path, key), child)
		eachValue(child, append(slices.Clip(path), key), known, visit)
	}
}

func TestEveryKeyHasHelpAndAReader(t *testing.T) {
	named := map[string]bool{"about": true} // which is for people alone
	for _, pattern := range []string{
		"../scenario/*.go", "../../limit/limit.go", "../../belief/yaml.go", "../../society/config.go", "../../society/internal/spec/*.go",
	} {
		for _, path := range must(filepath.Glob(pattern)) {
			var s scanner.Scanner
			source := must(os.ReadFile(path))
			s.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
			for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
				for part := range strings.SplitSeq(strings.Trim(text, `"`), ".") {
					named[part] = named[part] || kind == token.STRING
				}
			}
		}
	}
	for _, f := range schema.Formats {
		eachKeyOf(f, func(key string, value object, wrap func(string) string) {
			if help, _ := value["description"].(string); !strings.HasSuffix(help, ".") {
				t.Errorf("%s has no sentence of help", wrap(key))
			}
			if !named[strings.TrimSuffix(key, "+")] {
				t.Errorf("nothing reads %s", wrap(key))
			}
		})
		if !bytes.Equal(f.JSON(), f.JSON()) {
			t.Errorf("the schema of %s differs each time", f.Name)
		}
	}
}
