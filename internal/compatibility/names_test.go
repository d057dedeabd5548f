package compatibility_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/cli"
	"github.com/folkwork/folkwork/internal/protocol"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/words"
)

var update = flag.Bool("update", false, "add new names to the listing; it never takes any out")

const listing = "testdata/names.txt"

func TestNoNameIsWithdrawn(t *testing.T) {
	now := slices.Concat(goNames(t), luaNames(), yamlNames(t), commandNames(t), requestNames(t), cNames(t))
	slices.Sort(now)
	now = slices.Compact(now)

	data, err := os.ReadFile(listing)
	if !*update || !errors.Is(err, fs.ErrNotExist) {
		check(t, err)
	}
	promised := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	if gone := missing(promised, now); gone != "" {
		t.Fatalf("these are promised, and have been removed or changed, which breaks those who use them:\n%s", gone)
	}
	if *update {
		write(t, listing, []byte(strings.Join(now, "\n")+"\n"))
	} else if added := missing(now, promised); added != "" {
		t.Errorf("these are new; to promise them for ever, run go test ./internal/compatibility -run Withdrawn -update\n%s", added)
	}
}

// missing returns the lines of one list that a sorted one lacks.
func missing(lines, from []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(from, line)
		return found
	}), "\n")
}

// matches returns a line for each match of a pattern: a prefix, and the first group.
func matches(prefix, pattern, text string) (lines []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		lines = append(lines, prefix+strings.Join(strings.Fields(match[1]), " "))
	}
	return lines
}

func luaNames() []string { return matches("lua ", "(?m)^\\| `([\\w.:]+)", words.Reference()) }

// A form is the part of a JSON Schema that names things.
type form struct {
	Properties, Definitions map[string]form
	AdditionalProperties    json.RawMessage
	Items                   *form
	AnyOf                   []form
	Enum                    []any
}

func (f form) names(path string) (lines []string) {
	for key, value := range f.Properties {
		lines = append(append(lines, path+"."+key), value.names(path+"."+key)...)
	}
	for name, value := range f.Definitions {
		lines = append(lines, value.names(path+".<"+name+">")...)
	}
	if others := new(form); json.Unmarshal(f.AdditionalProperties, others) == nil {
		lines = append(lines, others.names(path+".*")...)
	}
	if f.Items != nil {
		lines = append(lines, f.Items.names(path+"[]")...)
	}
	for _, alternative := range f.AnyOf {
		lines = append(lines, alternative.names(path)...)
	}
	for _, choice := range f.Enum {
		if choice != nil {
			lines = append(lines, fmt.Sprintf("%s: %v", path, choice))
		}
	}
	return lines
}

func yamlNames(t *testing.T) (lines []string) {
	for _, f := range schema.Formats {
		var root form
		check(t, json.Unmarshal(f.JSON(), &root))
		lines = append(lines, root.names("yaml "+f.Name)...)
	}
	return lines
}

func commandNames(t *testing.T) (lines []string) {
	printed := func(args ...string) string {
		var out strings.Builder
		if status := cli.Main(args, &out, io.Discard); status != 0 {
			t.Fatalf("folk %v ended with status %d", args, status)
		}
		return out.String()
	}
	for _, command := range matches("", `(?m)^(\w+)\t`, printed("__complete", "")) {
		lines = append(lines, "folk "+command)
		lines = append(lines, matches("folk "+command+" ", `(?m)^ +(?:-\w, )?(--[\w-]+)`, printed(command, "--help"))...)
	}
	return lines
}

func requestNames(t *testing.T) (lines []string) {
	var answer struct{ Result struct{ Ops []string } }
	client := protocol.NewSession(protocol.Options{}).Client()
	check(t, json.Unmarshal(client.Handle([]byte(`{"id": 1, "op": "hello"}`)), &answer))
	for _, op := range answer.Result.Ops {
		lines = append(lines, "request "+op)
	}
	return lines
}

// cNames lists the header's functions, structs, typedefs and constants.
func cNames(t *testing.T) []string {
	header := regexp.MustCompile(`(?s)/\*.*?\*/`).ReplaceAllString(string(read(t, "../../bindings/c/folk.h")), "")
	return slices.Concat(
		matches("c ", `(?m)^(\w[^;{}#]*);`, header),
		matches("c ", `(?m)^typedef (struct [^}]*})`, header),
		matches("c ", `(FOLK_\w+ = (?:1 << )?\d+)`, header),
	)
}
