package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/sim"
)

// Feed sends a run the inputs in a file: JSON Lines, or a table with the columns
// time, to and message, and then arguments. Inputs that the run has logged already
// are passed over, so a resumed run can be given the same file again.
func Feed(run *folkwork.Run, name string, r io.Reader) error {
	text, err := textfile.Read(name, r)
	if err != nil {
		return err
	}
	logged := map[string]int{}
	key := func(in folkwork.Input) string {
		return fmt.Sprintf("%d %q %q %q %v", in.Time, in.To, in.Message, in.Edit, in.Args)
	}
	for _, in := range run.Inputs() {
		logged[key(in)]++
	}
	var problems problem.List
	send := func(at problem.Place, in folkwork.Input, err error) {
		if err == nil && logged[key(in)] > 0 {
			logged[key(in)]--
		} else if err == nil {
			err = run.Send(in)
		}
		if err != nil && len(problems) < 20 {
			problems.Add(at.Errorf("%v", err))
		}
	}
	if start := strings.TrimSpace(text); start == "" || start[0] == '{' || start[0] == '[' {
		feedJSON(name, text, send)
	} else {
		problems.Add(feedTable(name, text, send))
	}
	return problems.Err()
}

// feedJSON reads objects one after another. They may be in a list, and spread over lines.
func feedJSON(name, text string, send func(problem.Place, folkwork.Input, error)) {
	for at := (problem.Place{File: name, Line: 1}); ; {
		rest := strings.TrimLeft(text, " \t\n[],")
		if rest == "" {
			return
		}
		at.Line += strings.Count(text[:len(text)-len(rest)], "\n")
		at.Text, _, _ = strings.Cut(rest[:min(len(rest), 400)], "\n")
		var object json.RawMessage
		if json.NewDecoder(strings.NewReader(rest)).Decode(&object) != nil {
			line, _, _ := strings.Cut(rest, "\n") // whose fault is then told, as if it were all of the object
			object = []byte(line)
		}
		var in folkwork.Input
		err := in.UnmarshalJSON(object)
		send(at, in, err)
		at.Line, text = at.Line+bytes.Count(object, []byte("\n")), rest[len(object):]
	}
}

func feedTable(name, text string, send func(problem.Place, folkwork.Input, error)) error {
	rows, err := textfile.NewRows(name, strings.NewReader(text), textfile.Options{})
	if err != nil {
		return err
	}
	var columns [3]int
	for i, key := range []string{"time", "to", "message"} {
		if columns[i], err = rows.Index(key); err != nil {
			return err
		}
	}
	for rows.Next() {
		in := folkwork.Input{To: rows.Text(columns[1]), Message: rows.Text(columns[2])}
		for column := range rows.Names {
			if slices.Contains(columns[:], column) {
				continue
			}
			arg, err := argument(rows, column)
			if err != nil {
				return err
			}
			in.Args = append(in.Args, arg)
		}
		when := rows.Text(columns[0])
		if n, err := rows.Number(columns[0]); err == nil {
			when = fmt.Sprint(n)
		} else if rows.Numeric(columns[0]) {
			return err
		}
		in.Time, err = sim.ParseTime(when)
		send(rows.Place(), in, err)
	}
	return rows.Err()
}

// argument reads a cell as nil, a bool, a number or text. A code such as 007 is text.
func argument(rows *textfile.Rows, column int) (any, error) {
	cell := rows.Text(column)
	switch code := len(cell) > 1 && cell[0] == '0' && cell[1] >= '0' && cell[1] <= '9'; {
	case cell == "":
		return nil, nil
	case strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false"):
		return strings.EqualFold(cell, "true"), nil
	case code || !rows.Numeric(column):
		return cell, nil
	}
	return rows.Number(column)
}
