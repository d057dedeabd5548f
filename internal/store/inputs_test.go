package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/garble"
	"github.com/folkwork/folkwork/internal/store"
)

func yard(t testing.TB) *folkwork.Scenario {
	sc, err := folkwork.LoadFS(garble.Scenario(garble.Scenarios(t, "../..")[0]), ".", folkwork.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return sc
}

func TestInputsAsPeopleSaveThem(t *testing.T) {
	const (
		one   = `{"time": 1.5, "to": "world", "message": "ring", "args": [1200]}`
		two   = `{"time": "2s", "to": "world", "message": "ring", "args": ["x"]}`
		clean = "[{1.5s world ring  [1200]} {2s world ring  [x]}]"
	)
	sc, spread := yard(t), strings.NewReplacer(", ", ",\n  ", "]}", "]\n}").Replace
	for text, want := range map[string]string{
		one + "\r\n\r\n" + two:                                     clean,
		"[" + one + ", " + two + "]":                               clean,
		"[\n" + spread(one) + ",\n" + spread(two) + "\n]":          clean,
		"Time;To;Message;N\n1,5;world;ring;1.200\n2s;world;ring;x": clean,
		spread(one) + "\n{\"time\": 2,}\n" + two:                   "in:6: each line must be one JSON object",
		"time;to;message;n\n1;world;ring;1.200":                    `in:2: "1.200" under "n" is ambiguous`,
		"time;to;message\n1.200;world;ring":                        `in:2: "1.200" under "time" is ambiguous`,
	} {
		run := sc.Start(1)
		err := store.Feed(run, "in", strings.NewReader(text))
		if got := fmt.Sprint(run.Inputs()); err == nil && got != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %s, %v", text, got, err)
		}
	}
}
