//go:build long && linux

package cli_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/folkwork/folkwork/examples"
)

// A tenfold makes an example ten times its usual size, by flags or by pairs of old and new text
// in its files. Both sizes are run with the flags in both.
type tenfold struct {
	flags, both string
	edits       []string
}

var tenfolds = map[string]tenfold{
	"auction":   {flags: "--set bidders=500"},
	"clinic":    {flags: "--set servers=30 --set arrivals=0.4 --set patients=50000"},
	"comfort":   {flags: "--set steps=400"},
	"duel":      {flags: "--set hp=50"},
	"epidemic":  {flags: "--set people=20000"},
	"flocking":  {edits: []string{"birds = 200", "birds = 2000", "150 or 100", "150 or 316"}},
	"hole":      {flags: "--until 50m"},
	"hunt":      {flags: "--set packs=20 --set herds=50 --set warrens=10 --set tigers=10", both: "--until 20 --set map=FIELD"},
	"queue":     {flags: "--set closing=36000"},
	"schelling": {edits: []string{"people = 1000", "people = 10000", "100 or 40", "100 or 126"}},
	"town":      {flags: "--set people=1500"},
	"village":   {flags: "--set people=3000", both: "--until 12h"},
	"walkers":   {flags: "--set walkers=200"},
	"wildfire":  {flags: "--set deer=300 --set hares=300", edits: []string{"max: 200", "max: 300"}},
	"wolfsheep": {edits: []string{"first = 60,", "first = 600,", "first = 40,", "first = 400,", "100 or 25", "100 or 79"}},
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // the arguments are sound
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// meanRun returns the CPU seconds and the events of a run with its loading, over enough seeds to time.
func meanRun(t *testing.T, line string) (seconds, events float64) {
	runs, start := 0.0, cpuTime()
	for ; cpuTime()-start < 300*time.Millisecond; runs++ {
		events += answer(t, line, "--seed", fmt.Sprint(runs+1))["events"].(float64)
	}
	return (cpuTime() - start).Seconds() / runs, events / runs
}

// The work is the greater of the size and the events. The growth of time is only logged.
func TestTenTimesTheSizeCostsNoMoreThanTheWork(t *testing.T) {
	t.Chdir(t.TempDir())
	idle := costOf(t, "", "--version").peakMB
	for _, name := range examples.Names() {
		t.Run(name, func(t *testing.T) {
			ten, ok := tenfolds[name]
			if !ok {
				t.Fatal("the example needs a row in tenfolds")
			}
			answer(t, "new large-"+name, "--from", name)
			paths, _ := filepath.Glob("large-" + name + "/[a-z]*.*")
			for _, path := range paths {
				text, _ := os.ReadFile(path)
				lay(t, ".", map[string]string{path: strings.NewReplacer(ten.edits...).Replace(string(text))})
			}
			field := func(side int) string {
				path := fmt.Sprint("field", side, ".txt")
				lay(t, ".", map[string]string{path: strings.Repeat(strings.Repeat(".", side)+"\n", side)})
				return strings.ReplaceAll(ten.both, "FIELD", path)
			}
			small, large := "run "+name+" "+field(60), "run large-"+name+" "+field(190)+" "+ten.flags
			time1, events1 := meanRun(t, small)
			time10, events10 := meanRun(t, large)
			peak1, peak10 := costOf(t, "", small).peakMB, costOf(t, "", large).peakMB
			work := max(10, events10/cmp.Or(events1, 1))
			t.Logf("events × %.1f, time × %.1f (%.3f s), memory %d MB to %d MB", events10/events1, time10/time1, time10, peak1, peak10)
			// Up to 20 MB of garbage is left before any is collected.
			if float64(peak10-idle) > work*float64(peak1-idle)+20 {
				t.Error("memory has grown faster than the work")
			}
		})
	}
}
