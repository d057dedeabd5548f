package yamlfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/yamlfile"
)

func parse(t *testing.T, text string) yamlfile.Node {
	t.Helper()
	n, err := yamlfile.Parse("f.yaml", text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestADocumentMayNameItsVersion(t *testing.T) {
	for _, head := range []string{"%YAML 1.1\n---\n", "%YAML 1.2\n---\n", "# a comment\n\n%YAML 1.2\n---\n"} {
		if got := parse(t, head+"x: '%YAML 1.2'").Get("x").Text(); got != "%YAML 1.2" {
			t.Errorf("after %q, x is %q", head, got)
		}
	}
}

func TestScalars(t *testing.T) {
	for text, want := range map[string]any{
		"1.5": 1.5, "010": 10.0, "1e3": 1000.0, "1_000": 1000.0, "0x10": 16.0, "'7'": "7",
		"true": true, "no": "no", "2h": "2h", "2020-01-02": "2020-01-02", "~": nil, "[1]": nil,
	} {
		if got := parse(t, "x: "+text).Get("x").Scalar(); got != want {
			t.Errorf("%s read as %#v, want %#v", text, got, want)
		}
	}
}

func TestEveryFaultIsReportedWithItsPlace(t *testing.T) {
	n := parse(t, "sise: 1\ncount: 1.5\nname: [a]\ncount: 2\n").Only("size", "count", "name")
	n.Get("count").Int(0)
	n.Get("name").Text()
	for _, want := range []string{
		`f.yaml:1:1: unknown key "sise"; did you mean "size"?`,
		`f.yaml:2:8: expected a whole number, not "1.5"`,
		`f.yaml:3:7: expected text, not a list`,
		`f.yaml:4:1: "count" is already given on line 2`,
	} {
		if got := fmt.Sprint(n.Err()); strings.Count(got, want) != 1 {
			t.Errorf("want %q once in\n%s", want, got)
		}
	}
}

func TestOwnKeysBeatMergedOnes(t *testing.T) {
	b := parse(t, "a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}").Get("b")
	if x, y := b.Get("x").Int(0), b.Get("y").Int(0); x != 1 || y != 3 || b.Err() != nil {
		t.Errorf("x, y = %d, %d (%v)", x, y, b.Err())
	}
}

func TestRefusedDocuments(t *testing.T) {
	bomb := "a0: &a0 [1, 1]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i+1, i+1, i, i)
	}
	for text, want := range map[string]string{
		"a:\n\tb: 1":       "not tabs",
		"a:\u00a01\nb: 2":  "no-break space",
		"a: [1,\nb: 2":     "f.yaml:",
		"a: 1\n---\nb: 2":  "second YAML document",
		bomb:               "--limit aliases",
		"a: &a [*a]\nb: 1": "f.yaml",

		"a: 1\nb: " + strings.Repeat("[", 300): "f.yaml:2:204: bad YAML",
	} {
		if _, err := yamlfile.Parse("f.yaml", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}
