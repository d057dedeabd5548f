package cli_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

var (
	block    = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")
	argument = regexp.MustCompile(`'[^']*'|\S+`)
	luaName  = regexp.MustCompile(`^(?:function )?([\w.]+)`)
)

// A reader follows the tutorial's instructions.
type reader struct {
	*testing.T
	world yaml.Node
	lua   []string // paragraphs
}

func TestEachStepOfTheTutorialWorks(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	r, steps := reader{T: t}, strings.Split(strings.ReplaceAll(string(page), "\r", ""), "\n## ")[1:]
	for _, step := range steps {
		if !strings.Contains(step, "\n$ folk ") {
			t.Errorf("this step runs nothing: %.20s", step)
		}
		for _, match := range block.FindAllStringSubmatch(step, -1) {
			switch language, text := match[1], match[2]; language {
			case "yaml":
				r.addYAML(text)
			case "lua":
				r.addLua(text)
			case "ini":
				r.write("fire.ma", text)
			default:
				r.run(text)
			}
		}
	}
	if len(steps) != 10 {
		t.Errorf("there are %d steps, and the page promises ten", len(steps))
	}
}

func (r *reader) write(name, text string) {
	if err := os.WriteFile("hamlet/"+name, []byte(text), 0o666); err != nil {
		r.Fatal(err)
	}
}

func (r *reader) addYAML(text string) {
	var more yaml.Node
	if err := yaml.Unmarshal([]byte(text), &more); err != nil {
		r.Fatal(err)
	}
	merge(&r.world, more.Content[0])
	whole, err := yaml.Marshal(&r.world)
	if err != nil {
		r.Fatal(err)
	}
	r.write("world.yaml", string(whole))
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

func (r *reader) addLua(text string) {
	name := func(paragraph string) string { return luaName.FindStringSubmatch(paragraph)[1] }
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		r.lua = append(slices.DeleteFunc(r.lua, func(old string) bool { return name(old) == name(paragraph) }), paragraph)
	}
	r.write("main.lua", strings.Join(r.lua, "\n\n"))
}

// run gives each command, and expects the lines that follow it among its output.
func (r *reader) run(console string) {
	for _, exchange := range strings.Split(console, "$ folk ")[1:] {
		command, shown, _ := strings.Cut(exchange, "\n")
		args := argument.FindAllString(command, -1)
		for i := range args {
			args[i] = strings.Trim(args[i], "'")
		}
		if args[0] == "tune" {
			args = append(args, "--max-runs", "8") // the whole of it takes a minute
		}
		status, stdout, stderr := folk("", args...)
		if r.Logf("folk %s\n%s", command, stdout); status != 0 || stderr != "" {
			r.Fatalf("status %d\n%s", status, stderr)
		}
		for line := range strings.Lines(shown) {
			if line != "…\n" && !strings.Contains(stdout, line) {
				r.Errorf("folk %s does not print %q", command, line)
			}
		}
	}
}
