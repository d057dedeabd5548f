package network

import (
	"io"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
)

// Read reads an edge list: a header, then two ids a row. The columns are found by
// names such as from, to and weight, and otherwise the first two hold the ids. Ids are
// text, and become nodes in order of first mention. A row whose second id is empty, or
// the same as its first, adds a node and no link. The name is for errors.
func Read(name string, r io.Reader) (*Graph, error) {
	rows, err := textfile.NewRows(name, r, textfile.Options{Header: textfile.Either})
	if err != nil {
		return nil, err
	}
	from, to, weights := columns(rows.Names)
	if to >= len(rows.Names) {
		return nil, problem.Place{File: name, Line: 1}.Errorf("an edge list needs two columns of ids")
	}
	g, nodes := &Graph{}, map[string]int{}
	node := func(column int) (int, error) {
		id, err := textfile.ID(rows.Bytes(column))
		if err != nil {
			return 0, rows.Place().Errorf("%v", err)
		}
		n, seen := nodes[string(id)]
		if !seen {
			n, g.Names = len(nodes), append(g.Names, string(id))
			nodes[g.Names[n]] = n
		}
		return n, nil
	}
	for rows.Next() {
		if len(rows.Bytes(from)) == 0 {
			return nil, rows.Place().Errorf("the first id is missing")
		} else if len(g.Edges) == MaxLinks {
			return nil, rows.Place().Errorf("the list is past the limit of %d links", MaxLinks)
		}
		a, err := node(from)
		if err != nil {
			return nil, err
		} else if len(rows.Bytes(to)) == 0 {
			if weights >= 0 && rows.Numeric(weights) && strings.Trim(rows.Text(weights), "0.,") != "" {
				return nil, rows.Place().Errorf("this row has a weight but no second id; if it is a total, remove it")
			}
			continue
		}
		b, err := node(to)
		if err != nil {
			return nil, err
		} else if a == b {
			continue
		}
		if g.add(a, b); weights >= 0 {
			weight, err := rows.Number(weights)
			if err != nil {
				return nil, err
			}
			g.Weights = append(g.Weights, weight)
		}
	}
	g.Nodes = len(nodes)
	for _, title := range []string{rows.Names[from], rows.Names[to]} {
		if _, isID := nodes[title]; isID && len(title) > 1 && rows.Err() == nil {
			return nil, problem.Place{File: name, Line: 1}.Errorf("the first row should name the columns, and %q is also an id; add a header such as from,to", title)
		}
	}
	return g, rows.Err()
}

func columns(names []string) (from, to, weights int) {
	find := func(titles ...string) int {
		return slices.IndexFunc(names, func(name string) bool { return slices.Contains(titles, strings.ToLower(name)) })
	}
	from, to, weights = find("from", "source"), find("to", "target"), find("weight")
	if from >= 0 && to >= 0 {
		return from, to, weights
	}
	from = 0
	if len(names) > 2 && names[0] == "column 1" && names[1] != "column 2" { // the index that pandas and R write
		from = 1
	}
	if from == weights {
		from++
	}
	if to = from + 1; to == weights {
		to++
	}
	return from, to, weights
}
