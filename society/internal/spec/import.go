package spec

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
)

// importPins reads a table with a character on each row, and a trait or link in
// each column. An empty cell is filled in like any trait that is not given.
func (c *compiler) importPins(f File) error {
	rows, err := textfile.NewRows(f.Name, strings.NewReader(f.Text), textfile.Options{})
	if err != nil {
		return err
	}
	keys, names := make([]string, len(rows.Names)), c.traitNames()
	for i, name := range rows.Names {
		keys[i] = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), " ", "_")
		if !c.isKey(keys[i]) {
			return headerPlace(f, name).Errorf("%v", c.unknownKey(name))
		}
	}
	for rows.Next() && !c.tooManyProblems() {
		if len(c.Pins) == MaxPeople {
			return rows.Place().Errorf("there may be at most %d characters", MaxPeople)
		}
		var cells []cell
		for i, key := range keys {
			texts := []string{plainSpaces(rows.Text(i))}
			if t := slices.Index(names, key); t >= 0 && c.Traits[t].Numeric {
				// The table knows its own decimal mark and what it means by NA.
				if x, err := rows.Number(i); rows.Missing(i) {
					continue
				} else if err == nil {
					texts[0] = plain(x)
				} else if rows.Numeric(i) {
					return err
				}
			} else if key == "friends" {
				texts = strings.FieldsFunc(texts[0], func(r rune) bool { return r == ';' || r == '|' })
			}
			for _, text := range texts {
				cells = append(cells, cell{key, text, rows.Place()})
			}
		}
		c.addPin(rows.Place(), cells)
	}
	return rows.Err()
}

func headerPlace(f File, column string) problem.Place {
	before, _, _ := strings.Cut(f.Text, column)
	line := min(strings.Count(before, "\n"), strings.Count(strings.TrimRight(f.Text, "\n"), "\n"))
	return problem.Place{File: f.Name, Line: line + 1, Text: strings.SplitN(f.Text, "\n", line+2)[line]}
}
