package folkwork_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/words"
)

var update = flag.Bool("update", false, "rewrite the pages that are made from the code")

var listing = regexp.MustCompile("(?s)(<!-- (\\S+) -->\n```\\w+\n).*?```")

func TestTheHelpForEditorsDeclaresEveryWord(t *testing.T) {
	help := words.Annotations()
	_, err := syntax.Parse("words.lua", help)
	check(t, err)
	if declared, listed := strings.Count(help, "\nfunction "), strings.Count(words.Reference(), "\n| `"); declared != listed {
		t.Errorf("%d words are declared, and the manual has %d", declared, listed)
	}
}

// A listing that follows a comment with a path is a copy of that file. Package manualtest runs the rest.
func TestDocsAreCurrent(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	for _, page := range append(pages, "README.md") {
		data, err := os.ReadFile(page)
		check(t, err)
		want := listing.ReplaceAllStringFunc(string(data), func(block string) string {
			match := listing.FindStringSubmatch(block)
			source, err := os.ReadFile(match[2])
			check(t, err)
			return match[1] + string(source) + "```"
		})
		if filepath.Base(page) == "words.md" {
			want = words.Reference()
		}
		if *update {
			check(t, os.WriteFile(page, []byte(want), 0o666))
		} else if want != strings.ReplaceAll(string(data), "\r", "") {
			t.Errorf("%s is out of date; run go test -run Docs -update .", page)
		}
	}
}
