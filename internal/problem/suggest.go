package problem

import (
	"fmt"
	"strings"
)

// Hint returns text to append to "unknown name" messages: the likely name if
// there is one, otherwise the choices if they are few, otherwise nothing.
func Hint(name string, known []string) string {
	if best, ok := Nearest(name, known); ok {
		return fmt.Sprintf("; did you mean %q?", best)
	}
	if len(known) == 0 || len(known) > 12 {
		return ""
	}
	return " (known: " + strings.Join(known, ", ") + ")"
}

// Nearest returns the first of the known names that name is most likely a
// misspelling of.
func Nearest(name string, known []string) (best string, ok bool) {
	typed := []rune(strings.ToLower(name))
	allowed := min(max(1, (len(typed)+1)/3), 3)
	for _, candidate := range known {
		meant := []rune(strings.ToLower(candidate))
		if candidate == name || max(len(typed)-len(meant), len(meant)-len(typed)) > allowed {
			continue
		}
		if d := distance(typed, meant); d <= allowed && d < max(len(typed), len(meant)) {
			best, ok, allowed = candidate, true, d-1
		}
	}
	return best, ok
}

// distance counts the insertions, deletions, substitutions and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
