package dates_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/textfile/dates"
)

func TestAColumnIsReadOneWayOrRefused(t *testing.T) {
	const march = "[1772409600 NaN 1773360000]" // the 2nd and the 13th, in 2026
	for cells, want := range map[string]string{
		"2026-03-02||2026/3/13":                   march,
		"02/03/2026||13/03/2026":                  march,
		"3/2/2026||3/13/2026":                     march,
		"2.3.2026||March 13, 2026":                march,
		"2 Mar 2026 00:00||2026-03-13T01:00+0100": march,
		"01/01/2026|02/03/2026":                   `1: "02/03/2026" could be 2026-03-02 or 2026-02-03`,
		"13/03/2026|03/14/2026":                   `1: "03/14/2026" has its day and month the other way round`,
		"2026-02-30":                              `0: "2026-02-30" is not a date`,
		"2026-03-02|08:30":                        `1: "08:30" is not a date`,
	} {
		seconds, bad, err := dates.Column(strings.Split(cells, "|"))
		got := fmt.Sprintf("%.0f", seconds)
		if err != nil {
			got = fmt.Sprintf("%d: %v", bad, err)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", cells, got, want)
		}
	}
}
