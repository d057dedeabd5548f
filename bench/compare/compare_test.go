//go:build unix

package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/bench/models"
)

func needPython(t *testing.T) {
	if os.Getenv("FOLK_PYTHON") == "" {
		t.Skip("set FOLK_PYTHON to a Python that has mesa 3.3.1, simpy 4.1.2 and networkx")
	}
}

func table(args ...string) (string, error) {
	var out strings.Builder
	err := compare(append([]string{"-rounds", "1", "-turn", "0"}, args...), &out, io.Discard)
	return out.String(), err
}

func mustMatch(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("no %s in:\n%s", pattern, text)
		}
	}
}

// standIn writes a shell script to play a peer.
func standIn(t *testing.T, script string) string {
	path := filepath.Join(t.TempDir(), "peer")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o777); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheTableLabelsWhatItQuotes(t *testing.T) {
	needPython(t)
	got, err := table("-rows", "life-cdpp|example-clinic|workers-replications")
	if err != nil {
		t.Fatal(err)
	}
	mustMatch(t, got, `^\| Work \|`, `Life, 300 × 300.* \| CD\+\+: 135 s, \*\*an earlier figure\*\* \| .* \| at least 500 \|`,
		`\| Clinic, from Lua \| [\d.]+ .?s \| SimPy: [\d.]+ .?s \| [\d.]+ times as fast \|`, `on two workers`, `with Go .*; SimPy 4`)
}

func TestAPeerThatDisagreesIsNotTimed(t *testing.T) {
	got, err := table("-rows", "life-cadmium|schelling-mason|life-cdpp", "-cadmium", standIn(t, "echo 7"), "-cdpp", standIn(t, "echo Oops"),
		"-mason", standIn(t, `echo '{"version": "MASON 0"}'; while read -r _; do echo '{"seconds": 1, "measures": {"happy": 0.9}}'; done`))
	if err == nil || strings.Contains(got, "times") {
		t.Fatalf("it printed:\n%s", got)
	}
	mustMatch(t, err.Error(), `Cadmium: its outcome "alive" is 7,`, `MASON: its outcome "happy" is 0.9,`, `CD\+\+: it stopped early`)
}

func TestBadFlagsAreRefused(t *testing.T) {
	for _, args := range [][]string{{"-rows", "chess"}, {"-rows", "("}, {"-rounds", "0"}, {"life"}, {"-cdpp", "no/such"}, {"-rows", "paths", "-maps", "no/such"}} {
		if _, err := table(args...); err == nil {
			t.Errorf("%v was accepted", args)
		}
	}
}

func TestRatiosPairTheTurnsOfARound(t *testing.T) {
	times := []float64{0.001, 0.004, 0.002}
	m := match{title: "Work", beside: &side{name: "Peer", run: timed(nil), times: []float64{1, 2, 3}}, ours: []*side{
		{name: "a", times: times, target: target{asFast: 1000}},
		{name: "b", times: times, target: target{asFast: 1001}},
		{name: "c", times: []float64{2, 2, 9}, target: target{cost: 2, bytes: 1e9}, peak: 1.5e9},
	}}
	const want = `| Work, a | 2.00 ms (1.00–4.00) | Peer: 2.00 s (1.00–3.00) | 1000 times as fast (500–1500) | at least 1000 | yes |
| Work, b | 2.00 ms (1.00–4.00) | Peer: 2.00 s (1.00–3.00) | 1000 times as fast (500–1500) | at least 1001 | **no** |
| Work, c | 2.00 s (2.00–9.00), in 1.50 GB | Peer: 2.00 s (1.00–3.00) | 2.00 times the cost (1.00–3.00) | at most 2, and 1 GB | **no** |
`
	var got strings.Builder
	if m.print(&got); got.String() != want {
		t.Errorf("got:\n%s", &got)
	}
}

// Many runs of the small sizes hold the Python models closer than a few of the large can.
func TestThePythonModelsAgree(t *testing.T) {
	needPython(t)
	l := &lab{stderr: os.Stderr}
	if err := l.open(); err != nil {
		t.Fatal(err)
	}
	defer l.close()
	type trial struct {
		row
		runs int
	}
	trials := []trial{
		{row{"timers", l.agents("", "timers", models.Timers, models.Small, 0, 0)}, 1},
		{row{"schelling", l.agents("", "schelling", models.Schelling, models.Small, 0, 0)}, 10},
		{row{"flocking", l.agents("", "flocking", models.Flocking, models.Small, 0, 0)}, 3},
		{row{"wolfsheep", l.agents("", "wolfsheep", models.WolfSheep, models.Small, 0, 0)}, 30},
	}
	examples, _ := choose(l.rows(), "^example")
	for _, r := range examples {
		trials = append(trials, trial{r, 30})
	}
	for _, trial := range trials {
		m, err := trial.prepare()
		if err == nil {
			err = m.measure(pace{rounds: trial.runs, limit: 1 << 62})
		}
		if err != nil || l.stopServers() != nil {
			t.Errorf("%s: %v", trial.name, err)
		}
	}
}
