package manualtest

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"go.yaml.in/yaml/v4"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/cli"
	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/schema/schematest"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/society"
)

func blocksIn(t *testing.T, language string) (all []block) {
	for _, p := range pages() {
		all = append(all, slices.DeleteFunc(p.blocks, func(b block) bool { return b.language != language })...)
	}
	if t.Logf("%d blocks", len(all)); all == nil {
		t.Fatalf("no page has a block of %s", language)
	}
	return all
}

func TestYAMLSuitsTheSchemasAndTheEngine(t *testing.T) {
	for _, b := range blocksIn(t, "yaml") {
		document, err := yamlfile.Parse("the block", b.text)
		if err != nil {
			t.Errorf("%s: %v", b.place, err)
			continue
		}
		format, known := schema.FormatOf(document)
		if !known {
			format = schema.Formats[0]
		}
		switch format.Name {
		case "society":
			_, err = society.ReadConfig(fstest.MapFS{"block": {Data: []byte(b.text)}}, "block")
		case "beliefs":
			_, err = belief.ReadConfig("the block", strings.NewReader(b.text))
		default:
			format.CheckValues(document)
		}
		if err := cmp.Or(err, document.Err(), schematest.Validate(format.Name, b.text)); err != nil {
			t.Errorf("%s: %v", b.place, err)
		}
	}
}

func TestEveryKeyIsInTheManual(t *testing.T) {
	var code string
	for _, p := range pages() {
		code += strings.Join(codeSpan.FindAllString(p.prose, -1), " ")
		for _, b := range p.blocks {
			if b.language == "yaml" {
				code += b.text
			}
		}
	}
	mentioned := regexp.MustCompile(`\W+`).Split(code, -1)
	for _, f := range schema.Formats {
		for _, key := range regexp.MustCompile(`"(\w+)":\{`).FindAllSubmatch(f.JSON(), -1) {
			keyword := slices.Contains([]string{"properties", "additionalProperties", "items", "definitions"}, string(key[1]))
			if !keyword && !slices.Contains(mentioned, string(key[1])) {
				t.Errorf("no page has the key %s of the format %s", key[1], f.Name)
			}
		}
	}
}

func TestLuaCallsOnlyWordsThatExist(t *testing.T) {
	declared := words.Annotations()
	for _, b := range blocksIn(t, "lua") {
		chunk, err := syntax.Parse(b.place, b.text)
		if err != nil {
			t.Error(err)
			continue
		}
		syntax.Walk(chunk.Main, func(n syntax.Node) bool {
			call, isCall := n.(*syntax.Call)
			if !isCall || call.Method != nil {
				return true
			}
			name := syntax.Path(call.Func)
			known := !strings.HasPrefix(name, "random.") || strings.Contains(declared, "function "+name+"(")
			if global, ok := call.Func.(*syntax.Name); ok && global.Var == nil {
				standard, _ := words.Evaluate(name+" ~= nil", problem.Place{}, nil)
				known = standard.Any() == true || strings.Contains(declared+b.text, "function "+name+"(")
			}
			if !known {
				t.Errorf("%s calls %s, which is not a word", b.place, name)
			}
			return true
		})
	}
}

func TestScenariosMadeOfTheBlocksCheckAndStart(t *testing.T) {
	for _, p := range pages() {
		dir, given := t.TempDir(), p.givens(t)
		write(t, dir, given)
		included := string(txtar.Format(given))
		for _, b := range p.blocks {
			if (b.language == "yaml" || b.language == "lua") && b.copyOf == "" && p.path != tutorial && !strings.Contains(included, b.text) {
				t.Logf("%s is in no scenario", b.place)
			}
		}
		for _, file := range given.Files {
			if path.Base(file.Name) != "world.yaml" {
				continue
			}
			scenario := filepath.Join(dir, file.Name)
			for _, args := range [][]string{{"check", scenario}, {"run", scenario, "--until", "10"}} {
				var stderr strings.Builder
				if cli.Main(args, io.Discard, &stderr) != 0 {
					t.Errorf("%s: folk %s %s:\n%s", p.path, args[0], file.Name, strings.ReplaceAll(stderr.String(), dir, ""))
					break
				}
			}
		}
	}
}

// write puts a page's givens in a folder.
func write(t *testing.T, dir string, given *txtar.Archive) {
	for _, file := range given.Files {
		name, text := filepath.Join(dir, file.Name), file.Data
		if path.Base(file.Name) == "world.yaml" {
			script := path.Join(path.Dir(file.Name), "main.lua")
			if slices.ContainsFunc(given.Files, func(f txtar.File) bool { return f.Name == script }) {
				text = append([]byte("script: main.lua\n---\n"), text...)
			}
			text = merged(t, text)
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, text, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// merged makes one document of several.
func merged(t *testing.T, documents []byte) []byte {
	var whole yaml.Node
	for text := range bytes.SplitSeq(documents, []byte("---\n")) {
		var more yaml.Node
		if err := yaml.Unmarshal(text, &more); err != nil {
			t.Fatal(err)
		}
		merge(&whole, more.Content[0])
	}
	return must(yaml.Marshal(&whole))
}

func merge(into, more *yaml.Node) {
	if into.Kind != yaml.MappingNode {
		*into = *more
		return
	}
	for pair := range slices.Chunk(more.Content, 2) {
		at := 0
		for at < len(into.Content) && into.Content[at].Value != pair[0].Value {
			at += 2
		}
		if at < len(into.Content) {
			merge(into.Content[at+1], pair[1])
		} else {
			into.Content = append(into.Content, pair...)
		}
	}
}

// A block of Go is a whole file, or lines from a file of Example tests, in their order there.
func TestGoComesFromExamples(t *testing.T) {
	var examples [][]string
	for _, pattern := range []string{"*example*_test.go", "*/*example*_test.go", "*/*/*example*_test.go"} {
		for _, name := range must(fs.Glob(os.DirFS(root), pattern)) {
			examples = append(examples, codeLines(string(must(os.ReadFile(filepath.Join(root, name))))))
		}
	}
	for _, b := range blocksIn(t, "go") {
		missing := codeLines(b.text)
		for _, example := range examples {
			rest := codeLines(b.text)
			for _, line := range example {
				if len(rest) > 0 && line == rest[0] {
					rest = rest[1:]
				}
			}
			if len(rest) < len(missing) {
				missing = rest
			}
		}
		if len(missing) > 0 && b.copyOf == "" {
			t.Errorf("%s: no Example test has these lines; the nearest lacks\n%s", b.place, missing[0])
		}
	}
}

var goComment = regexp.MustCompile(`(^|\s)// .*`)

// codeLines leaves out comments and spacing.
func codeLines(source string) (lines []string) {
	for line := range strings.Lines(source) {
		if fields := strings.Fields(goComment.ReplaceAllString(line, "")); len(fields) > 0 {
			lines = append(lines, strings.Join(fields, " "))
		}
	}
	return lines
}
