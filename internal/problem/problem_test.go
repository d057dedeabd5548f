package problem_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/problem"
)

func TestErrorQuotesTheLineAndPointsAtTheColumn(t *testing.T) {
	err := problem.Place{File: "a.lua", Line: 3, Column: 7, Text: "\tné = oops\r\n"}.Errorf("no %s", "good")
	want := "a.lua:3:7: no good\n    3 |  né = oops\n      |       ^"
	if err.Error() != want {
		t.Errorf("got\n%s\nwant\n%s", err, want)
	}
}

func TestALongLineIsCutAroundTheColumn(t *testing.T) {
	text := strings.Repeat("a", 500) + "X" + strings.Repeat("b", 500)
	lines := strings.Split(problem.Place{File: "f", Line: 1, Column: 501, Text: text}.Errorf("bad").Error(), "\n")
	quoted := []rune(lines[1])
	if len(quoted) > 130 || quoted[strings.Index(lines[2], "^")] != 'X' {
		t.Errorf("got\n%s\n%s", lines[1], lines[2])
	}
}

func TestListSortsAndDropsRepeats(t *testing.T) {
	var list problem.List
	list.Add(nil)
	if list.Err() != nil {
		t.Fatal("an empty list is an error")
	}
	at := func(file string, line int) error { return problem.Place{File: file, Line: line}.Errorf("x") }
	for _, err := range []error{at("z", 9), at("a", 1), at("z", 2), at("z", 9), errors.New("plain")} {
		list.Add(err)
	}
	if got, want := list.Err().Error(), "z:2: x\nz:9: x\na:1: x\nplain"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHint(t *testing.T) {
	known := []string{"hp", "speed", "dexterity"}
	for name, want := range map[string]string{
		"hpp":      `; did you mean "hp"?`,
		"ph":       `; did you mean "hp"?`,
		"Speed":    `; did you mean "speed"?`,
		"dextirty": `; did you mean "dexterity"?`,
		"luck":     " (known: hp, speed, dexterity)",
	} {
		if got := problem.Hint(name, known); got != want {
			t.Errorf("Hint(%q) = %q, want %q", name, got, want)
		}
	}
}
