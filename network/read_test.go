package network_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/network"
)

func TestEdgeListsFromSpreadsheetsAndDataFrames(t *testing.T) {
	for text, want := range map[string]string{
		"from,to,weight\n7.0,8.000e+00,2\n8,,0":    "[7 8] [[0 1]] [2]",
		"Link,,Size\nfrom,to,weight\n7,8,2\n7,7,1": "[7 8] [[0 1]] [2]",
		"from,to,weight\na,b,2\nb,c,1\nTotal,,3":   "f:4: this row has a weight but no second id",
		"from,to\n1,1.23457E+11":                   "f:2: the id 1.23457E+11 has been rounded",
	} {
		g, err := network.Read("f", strings.NewReader(text))
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(g.Names, g.Edges, g.Weights)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %s", text, got)
		}
	}
}
