package cluster_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// noise is text that no compression makes small.
func noise(size int) string {
	random, text := rand.New(rand.NewPCG(1, 2)), make([]byte, size)
	for i := range text {
		text[i] = 'a' + byte(random.IntN(26))
	}
	return string(text)
}

func TestResultsAreTheLocalOnes(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3)
	points := "edge,motto\n"
	for i, letters := 0, noise(1_000_000); i < 50; i++ {
		points += fmt.Sprintf("0.%02d,é%s\n", i, letters[i*20_000:][:20_000-i])
	}
	r.put("points.csv", points)
	r.put("prices/world.yaml", "format: 1\nparams: {list: {type: path, default: usual.csv}}\n"+
		"data: {prices: params.list}\nmeasures: {first: 'data.prices[1].price'}\n")
	r.put("prices/usual.csv", "price\n1\n")
	r.put("cheap.csv", "price\n2\n")
	r.put("dear.csv", "price,note\n3,"+noise(4_000_000)+"\n")

	for name, c := range map[string]struct{ line, files string }{
		"estimate":     {"estimate duel --runs 3000 --set cheat=0.3 --until 4 --seed 9007199254740991 --report r.html", "r.html"},
		"width":        {"estimate toil --measure rare --width 0.004 --json", ""},
		"versus":       {"estimate toil --runs 500 --versus edge=0.2 --json", ""},
		"tune":         {"tune duel --vary cheat=0:1:0.25 --goal hero_wins·>=·0.75 --json", ""},
		"grid":         {"sweep toil --vary edge=0:0.5:0.1 --vary motto=a,bb --runs 20 --out grid.csv", "grid.csv"},
		"shard":        {"sweep toil --vary edge=0:0.5 --samples 40 --runs 3 --independent --shard 2/3 --out part.csv", "part.csv"},
		"large input":  {"sweep toil --points points.csv --out points-out.csv", "points-out.csv"},
		"large output": {"sweep toil --set effort=0.001 --vary edge=0,0.1 --runs 40000 --out large.csv", "large.csv"},
		"swept files":  {"sweep prices --vary list=cheap.csv,dear.csv --runs 2 --out prices.csv", "prices.csv"},
	} {
		t.Run(name, func(t *testing.T) { r.agrees(t, r.client(c.line), c.line, strings.Fields(c.files)...) })
	}

	t.Run("an estimate travels condensed", func(t *testing.T) {
		const line = "estimate toil --set effort=0.001 --runs 300000 --versus edge=0.1 --json"
		bytes, made := r.resultBytes(), len(batches(r.workers...))
		r.agrees(t, r.client(line), line)
		bytes, made = r.resultBytes()-bytes, len(batches(r.workers...))-made
		// Two measures have many values, at each of two settings. Whole, they would take 5 MB.
		if t.Logf("%d batches gave %d bytes", made, bytes); bytes > made*4*50_000 {
			t.Error("that is too much")
		}
	})

	t.Run("a file that has been begun, or lost", func(t *testing.T) {
		const line = "sweep toil --vary edge=0:0.5:0.1 --runs 10 --out begun.csv"
		r.local(line).ends(t, 0)
		whole, err := os.ReadFile(filepath.Join(r.here, "begun.csv"))
		check(t, err)
		for _, kept := range []int{len(whole) / 2, len(whole) / 4, len(whole) * 3 / 4, len(whole)} {
			r.put("begun.csv", string(whole[:kept]))
			r.agrees(t, r.client(line), line, "begun.csv")
		}
	})

	t.Run("a script error", func(t *testing.T) {
		const line = "sweep toil --vary risk=0,0.1 --runs 60 --out broken.csv"
		want := r.local(line).ends(t, 1).stderr.String()
		for range 2 {
			if got := r.client(line).ends(t, 1).stderr.String(); got != want || !strings.Contains(got, "folk run toil --seed") {
				t.Errorf("got\n%s\nand not\n%s", got, want)
			}
		}
		r.sameFiles(t, "broken.csv")
		if s := r.awaitState(t, line, "failed"); !strings.Contains(s.Error, "the rope broke") {
			t.Errorf("the status is %+v", s)
		}
		tries, seed := 0, regexp.MustCompile(`--seed (\d+)`).FindStringSubmatch(want)[1]
		for _, worker := range r.workers {
			tries += strings.Count(worker.stderr.String(), `msg="a run failed" seed=`+seed)
		}
		if tries != 1 {
			t.Errorf("the run was tried %d times", tries)
		}
	})

	t.Run("a scenario is fetched once", func(t *testing.T) {
		r.put("fresh/world.yaml", "format: 1\nparams: {x: 1}\nmeasures: {x: params.x}\n")
		fetches := func(worker *process) int { return strings.Count(worker.stderr.String(), "fetched a scenario") }
		var before []int
		for _, worker := range r.workers {
			before = append(before, fetches(worker))
		}
		r.client("estimate fresh --runs 50").ends(t, 0)
		r.client("sweep fresh --vary x=1:50:1 --out fresh.csv").ends(t, 0)
		for i, worker := range r.workers {
			if n := fetches(worker) - before[i]; n > 1 {
				t.Errorf("worker %d fetched it %d times", i, n)
			}
		}
	})
}
