//go:build long

package cli_test

import (
	"fmt"
	"math"
	"testing"
)

// The hero wins by landing 10 of the first 19 hits, so the answer is exact.
func TestTuningTheExactDuel(t *testing.T) {
	got := answer(t, "tune testdata/exact --vary p=0:1 --tolerance 0.002 --goal", "hero_wins >= 0.75")
	if t.Log(got["value"], got["runs"]); got["decided"] != true || math.Abs(got["value"].(float64)-0.679) > 0.005 {
		t.Error(got)
	}
}

// For 200 and 250 bidders, one auction fewer lies on the line, and may be the answer.
func TestTheAuctionTable(t *testing.T) {
	for _, row := range []struct{ bidders, auctions, slack float64 }{{10, 1, 0}, {50, 2, 0}, {100, 4, 0}, {150, 6, 0}, {200, 8, 1}, {250, 10, 1}, {300, 0, 0}} {
		line := fmt.Sprintf("tune auction --set bidders=%v --vary auctions=1:11:1", row.bidders)
		if row.slack > 0 {
			line += " --max-runs 2000"
		}
		got := answer(t, line+" --goal", "fair >= 0.75")
		t.Logf("%v bidders: found %v, decided %v, %v auctions, fair %.2f, %v runs", row.bidders, got["found"], got["decided"], got["value"], got["mean"], got["runs"])
		short := row.auctions - got["value"].(float64)
		if row.auctions == 0 && got["found"] != false || row.auctions > 0 && (short < 0 || short > row.slack) || row.slack == 0 && got["decided"] != true {
			t.Errorf("the thesis has %v", row.auctions)
		}
	}
}
