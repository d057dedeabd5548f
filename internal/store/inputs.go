package store

import (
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
	if start := strings.TrimSpace(text); start != "" && start[0] != '{' && start[0] != '[' {
		problems.Add(feedTable(name, text, send))
		return problems.Err()
	}
	for i, line := range strings.Split(text, "\n") {
		// A JSON list with an object to a line reads just as well.
		if object := strings.Trim(line, " \t[],"); object != "" {
			var in folkwork.Input
			err := in.UnmarshalJSON([]byte(object))
			send(problem.Place{File: name, Line: i + 1, Text: line}, in, err)
		}
	}
	return problems.Err()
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
			if !slices.Contains(columns[:], column) {
				in.Args = append(in.Args, argument(rows, column))
			}
		}
		when := rows.Text(columns[0])
		if n, err := rows.Number(columns[0]); err == nil {
			when = fmt.Sprint(n)
		}
		in.Time, err = sim.ParseTime(when)
		send(rows.Place(), in, err)
	}
	return rows.Err()
}

// argument reads a cell as nil, a bool, a number or text. A code such as 007 is text.
func argument(rows *textfile.Rows, column int) any {
	cell := rows.Text(column)
	n, err := rows.Number(column)
	switch code := len(cell) > 1 && cell[0] == '0' && cell[1] >= '0' && cell[1] <= '9'; {
	case cell == "":
		return nil
	case strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false"):
		return strings.EqualFold(cell, "true")
	case err != nil || code:
		return cell
	}
	return n
}
