package contacts

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/chance"
)

// learn returns the layers that a log gives as CSV, where meetings count from their second scan.
func learn(t *testing.T, text string, opts Options) (string, *Log) {
	t.Helper()
	opts.Scan = 20 * belief.Second
	rules, err := belief.Compile(belief.Config{
		Scan: opts.Scan, Layers: []belief.LayerConfig{{Name: "a"}}, Memory: belief.Memory{Attention: 1000},
		Interactions: []belief.Rule{{Type: "met", MinScans: 2}},
		Updates:      []belief.Type{{Name: "met", Effects: []belief.Effect{{Layer: "a", Forward: 1}}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	n := Network{Mind: rules.NewMind(Outsider), Layers: rules.Layers()}
	var out bytes.Buffer
	if n.Log, err = Open("log", strings.NewReader(text), opts); err != nil {
		t.Fatal(err)
	} else if err := n.Log.Play(t.Context(), n.Mind); err != nil {
		t.Fatal(err)
	} else if err := n.WriteCSV(&out); err != nil {
		t.Fatal(err)
	}
	return out.String(), n.Log
}

func TestSpansEqualTheScansWithinThem(t *testing.T) {
	s := chance.New(1)
	var spans, scans strings.Builder
	for range 400 {
		start, i := s.IntN(4000)-2000, s.IntN(6)
		end, j := start+s.IntN(150), 6+s.IntN(6)
		fmt.Fprintln(&spans, start, end, i, j)
		for at, seen := -2000, false; at <= end || !seen; at += 20 {
			if at > start {
				fmt.Fprintln(&scans, at, j, i)
				seen = true
			}
		}
	}
	got, _ := learn(t, spans.String(), Options{Sort: true})
	if want, _ := learn(t, scans.String(), Options{Sort: true}); got != want || strings.Count(got, "\n") != 73 {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWaysOfWritingALog(t *testing.T) {
	for text, want := range map[string]string{
		"20 1 2 3B 4A\n40 1 2 3B 4A":                                        "40 monday",
		"# t i j\n20\t1  2\r\n40 2\t1\r\n":                                  "40 monday",
		",t,i,j\n0,20,1,2\n1,40,1.0,2.0":                                    "40 monday",
		"Badges\n\nTime;ID 1;ID 2\n20,5;1;2\n40,5;1;2":                      "40.5 monday",
		"1e9|1|2\n1000000020|1|2":                                           "1000000020 unix",
		"08:00,1,2\n8:00:20 am,1,2":                                         "28820 monday",
		"date,time,a,b\n1970/01/02,00:00,1,2\n1970/01/02,00:00:20,1,2":      "86420 unix",
		"1970-01-01T01:00:20+01:00 1 2\n1970-01-01T00:00:40Z 1 2":           "40 unix+01:00",
		"2.1.1970 0:00,1,2\n02.01.1970 00:00:20,1E+00,2":                    "86420 unix",
		"2 Jan 1970 0:00,1,2\n\"January 2, 1970 12:00:20 AM\",1,2":          "86420 unix",
		"02/01/1970 0:00,1,2\n02/01/1970 0:00:20,1,2\n13/01/1970 0:00,1,2":  "86420 unix",
		"1/2/1970 0:00 1 2\n1/2/1970 0:00:20 1 2\n1/13/1970 0:00 1 2":       "86420 unix",
		"1970-01-01 00:00:00 1970-01-01 00:00:40 1 2":                       "40 unix",
		"source,target,start_time,end_time,place\n1,2,0,40,\"hall, north\"": "40 monday",
	} {
		last, start, _ := strings.Cut(want, " ")
		got, log := learn(t, text, Options{})
		if words, _ := log.Start(); !strings.HasSuffix(got, "\n2,1,a,1,1,"+last+","+last+",met\n") || words != start {
			t.Errorf("%q starts at %s, and gives\n%s", text, words, got)
		}
		if shifts := strings.Contains(text, "Z"); shifts != (len(log.Warnings()) > 0) {
			t.Errorf("%q warns %v", text, log.Warnings())
		}
	}
}

func TestAmbiguousLogsAreRefused(t *testing.T) {
	config, _ := belief.Preset("paper1")
	config.Scan = belief.Day
	rules, _ := belief.Compile(config)
	for text, want := range map[string]string{
		"01/02/2013 08:00,1,2\n02/02/2013 08:00,1,2": `log:1: "01/02/2013 08:00" could be 2013-02-01 or 2013-01-02`,
		"13/02/2013 08:00,1,2\n02/14/2013 08:00,1,2": `log:2: "02/14/2013 08:00" has its day and month the other way round`,
		"t,i,j\n31/02/2013 08:00,1,2":                "is not a time",
		"20,1,2\n40,1,4.47701E+11":                   "log:2: the id 4.47701E+11 has been rounded",
	} {
		log, err := Open("log", strings.NewReader(text), Options{Scan: config.Scan})
		if err == nil {
			err = log.Play(t.Context(), rules.NewMind(Outsider))
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func FuzzLog(f *testing.F) {
	f.Add("t,i,j,attitude\n20,1,2,0.5\n", "1 2 1")
	f.Add("2/3/2024 9:00 pm;a;b\n13 Mar 2024;1.0;2e+00", "from,to,weight\na,b,yes")
	f.Add("2024-03-02 21:00:00 2024-03-02 21:01:00 a b", "id,group\na,x")
	config, _ := belief.Preset("paper1")
	config.Scan = belief.Day
	rules, _ := belief.Compile(config)
	f.Fuzz(func(t *testing.T, text, control string) {
		m := rules.NewMind(Outsider)
		log, err := Open("log", strings.NewReader(text), Options{Scan: config.Scan})
		if err != nil || log.Play(t.Context(), m) != nil {
			return
		}
		if truth, err := log.Groups("groups", strings.NewReader(control)); err == nil && m.Score(0, 0, truth).People != log.People.Len() {
			t.Error("not everyone is scored")
		}
		if truth, err := log.Ties("ties", strings.NewReader(control), Survey{Mutual: true}); err == nil && m.Score(0, 0, truth).TrueEdges%2 != 0 {
			t.Error("a mutual tie has no reverse")
		}
	})
}
