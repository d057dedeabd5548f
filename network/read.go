package network

import (
	"io"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
)

// Read reads an edge list: a header, then two ids a row, with weights in a column
// named "weight" if there is one. Ids are text, and become nodes in order of first
// mention. A row whose second id is empty, or the same as its first, adds a node
// and no link. The name is for errors.
func Read(name string, r io.Reader) (*Graph, error) {
	rows, err := textfile.NewRows(name, r, textfile.Options{})
	if err != nil {
		return nil, err
	}
	if len(rows.Names) < 2 {
		return nil, problem.Place{File: name, Line: 1}.Errorf("an edge list needs two columns of ids, and this has %d", len(rows.Names))
	}
	weights := slices.IndexFunc(rows.Names, func(s string) bool { return strings.EqualFold(s, "weight") })
	g, nodes := &Graph{}, map[string]int{}
	node := func(id []byte) int {
		n, seen := nodes[string(id)]
		if !seen {
			n, g.Names = len(nodes), append(g.Names, string(id))
			nodes[g.Names[n]] = n
		}
		return n
	}
	for rows.Next() {
		if len(rows.Bytes(0)) == 0 {
			return nil, rows.Place().Errorf("the first id is missing")
		} else if len(g.Edges) == MaxLinks {
			return nil, rows.Place().Errorf("the list is past the limit of %d links", MaxLinks)
		}
		a := node(rows.Bytes(0))
		if len(rows.Bytes(1)) == 0 {
			continue
		}
		if b := node(rows.Bytes(1)); a != b {
			g.add(a, b)
			if weights >= 2 {
				weight, err := rows.Number(weights)
				if err != nil {
					return nil, err
				}
				g.Weights = append(g.Weights, weight)
			}
		}
	}
	g.Nodes = len(nodes)
	return g, rows.Err()
}
