package manualtest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// tutorial is a page whose blocks build on each other.
const tutorial = "docs/tutorial.md"

var luaName = regexp.MustCompile(`^(?:function )?([\w.]+)`)

func TestEachStepOfTheTutorialWorks(t *testing.T) {
	t.Parallel()
	p, term := readPage(tutorial), newTerminal(t)
	save := func(file, text string) {
		write(t, term.dir, &txtar.Archive{Files: []txtar.File{{Name: "hamlet/" + file, Data: []byte(text)}}})
	}
	name := func(paragraph string) string { return luaName.FindStringSubmatch(paragraph)[1] }
	var documents, paragraphs []string
	transcripts := 0
	for _, b := range p.blocks {
		switch b.language {
		case "yaml":
			documents = append(documents, b.text)
			save("world.yaml", strings.Join(documents, "---\n"))
		case "lua": // a paragraph replaces an earlier one of the same name
			for paragraph := range strings.SplitSeq(b.text, "\n\n") {
				same := func(old string) bool { return name(old) == name(paragraph) }
				paragraphs = append(slices.DeleteFunc(paragraphs, same), paragraph)
			}
			save("main.lua", strings.Join(paragraphs, "\n\n"))
		case "ini":
			save("fire.ma", b.text)
		default:
			transcripts++
			term.replay(b)
		}
	}
	if steps := strings.Count(p.prose, "\n## "); steps != 10 || transcripts < steps {
		t.Errorf("there are %d steps with %d transcripts, and the page promises ten", steps, transcripts)
	}
}
