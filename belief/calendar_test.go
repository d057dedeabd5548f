package belief

import (
	"testing"
	"time"

	"github.com/folkwork/folkwork/chance"
)

func TestCalendarAgreesWithPackageTime(t *testing.T) {
	s := chance.New(1)
	for text, origin := range map[string]time.Time{
		"unix":             time.Unix(0, 0).UTC(),
		"Unix+1":           time.Unix(0, 0).In(time.FixedZone("", 3600)),
		"unix -03:30":      time.Unix(0, 0).In(time.FixedZone("", -12600)),
		"2013-06-24":       time.Date(2013, 6, 24, 0, 0, 0, 0, time.UTC),
		"2024-02-29T07:15": time.Date(2024, 2, 29, 7, 15, 0, 0, time.UTC),
		"Sun 23:59:58":     time.Date(2023, 1, 1, 23, 59, 58, 0, time.UTC),
	} {
		start := must(ParseStart(text))
		for range 1000 {
			seconds := int64(s.IntN(2e9) - 1e9)
			when := origin.Add(time.Duration(seconds) * time.Second)
			h, m, sec := when.Clock()
			// A day of 20 minutes runs 72 times as fast.
			day, clock := Calendar{Start: start}.At(seconds * Second)
			fastDay, fastClock := Calendar{Start: start, Day: 20 * Minute}.At(seconds * Second)
			wantDay, wantClock := Calendar{Start: start}.At(seconds * 72 * Second)
			if day != when.Weekday() || clock != int64(h*3600+m*60+sec)*Second || fastDay != wantDay || fastClock != wantClock {
				t.Fatalf("%d s from %s is %v, not %v at %d", seconds, text, when, day, clock)
			}
		}
	}
	for _, text := range []string{"", "someday", "monday 25:00", "unix1", "unix+", "2013-02-30", "01/02/2013"} {
		if _, err := ParseStart(text); err == nil {
			t.Errorf("accepted %q", text)
		}
	}
}
