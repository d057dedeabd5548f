package bench

import (
	"math/bits"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/folkwork/folkwork/bench/models"
	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
)

const generation, generations = models.Generation, 100

func startLife(tb testing.TB, soup models.Soup) *cells.Run {
	run, err := soup.Start()
	must(tb, err)
	return run
}

func advance(tb testing.TB, run *cells.Run, to int64) (evaluations float64) {
	before := run.Evaluations()
	if err := run.Advance(to); err != nil {
		tb.Fatal(err)
	}
	return float64(run.Evaluations() - before)
}

// bareLife is Life with no engine. It evaluates the same cells: all at first, and
// then those next to a change. It leaves the last generation in alive.
func bareLife(side int, alive []uint8) (evaluations float64) {
	around := func(x int) (before, after int) {
		if before, after = x-1, x+1; x == 0 {
			before = side - 1
		} else if after == side {
			after = 0
		}
		return before, after
	}
	words := (side + 63) / 64
	woken := make([]uint64, side*words)
	for y := range side {
		for x := range side {
			woken[y*words+x/64] |= 1 << (x % 64)
		}
	}
	flips := make([][2]int32, side*side+1)
	for step, n := 0, 0; step <= generations; step++ {
		for _, flip := range flips[:n] {
			y, x := int(flip[0]), int(flip[1])
			alive[y*side+x] ^= 1
			up, down := around(y)
			left, right := around(x)
			for _, row := range [...]int{up * words, y * words, down * words} {
				woken[row+left>>6] |= 1 << (left & 63)
				woken[row+x>>6] |= 1 << (x & 63)
				woken[row+right>>6] |= 1 << (right & 63)
			}
		}
		n = 0
		for y := range side {
			up, down := around(y)
			a, b, c := alive[up*side:][:side], alive[y*side:][:side], alive[down*side:][:side]
			for i, word := range woken[y*words:][:words] {
				evaluations += float64(bits.OnesCount64(word))
				for ; word != 0; word &= word - 1 {
					x := i*64 + bits.TrailingZeros64(word)
					left, right := around(x)
					count := a[left] + a[x] + a[right] + b[left] + b[right] + c[left] + c[x] + c[right]
					flips[n] = [2]int32{int32(y), int32(x)}
					n += int(uint32(1<<3)>>((count|b[x])&15)&1 ^ uint32(b[x]))
				}
			}
		}
		clear(woken)
	}
	return evaluations
}

func TestLifeAgreesWithTheBareLoop(t *testing.T) {
	const side = 70
	soup := models.NewSoup(side)
	run, alive := startLife(t, soup), soup.Alive
	if got, want := advance(t, run, generations*generation), bareLife(side, alive); got != want {
		t.Errorf("%v evaluations, want %v", got, want)
	}
	for cell, want := range alive {
		if got := run.Grid(0).Get(cell, 0); got != float64(want) {
			t.Fatalf("cell %d is %v, want %v", cell, got, want)
		}
	}
}

// BenchmarkLife gives the cost of an evaluation, with reading the model included.
func BenchmarkLife(b *testing.B) {
	const side = 300
	soup := models.NewSoup(side)
	compare(b, "evaluation", []string{"bare", "ma"}, []func() float64{
		func() float64 { return bareLife(side, slices.Clone(soup.Alive)) },
		func() float64 { return advance(b, startLife(b, soup), generations*generation) },
	})
}

// BenchmarkLifeGlider shows that quiet cells are free: it flies one glider in a
// small space and in one of 1,600 times the area.
func BenchmarkLifeGlider(b *testing.B) {
	in := func(side int) func() float64 {
		alive := make([]uint8, side*side)
		for _, cell := range []int{1, side + 2, 2 * side, 2*side + 1, 2*side + 2} {
			alive[cell] = 1
		}
		run := startLife(b, models.SoupOf(side, alive))
		advance(b, run, 0)
		return func() float64 { return advance(b, run, run.Now()+1000*generation) }
	}
	compare(b, "evaluation", []string{"small", "large"}, []func() float64{in(50), in(2000)})
}

// BenchmarkLifeMemory counts every byte allocated to read and run a large model,
// garbage included.
func BenchmarkLifeMemory(b *testing.B) {
	const side = 2000
	soup := models.NewSoup(side)
	var before, after runtime.MemStats
	for b.Loop() {
		runtime.ReadMemStats(&before)
		advance(b, startLife(b, soup), 10*generation)
		runtime.ReadMemStats(&after)
	}
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/(side*side), "bytes/cell")
}

// BenchmarkReactiveAgents reads a public model with long rules, and runs it for 10 s.
func BenchmarkReactiveAgents(b *testing.B) {
	const dir = "../../shared/data/celldevs/reactive-multi-02"
	if _, err := os.Stat(dir); err != nil {
		b.Skipf("the model is not at %s", dir)
	}
	for b.Loop() {
		model, _, err := cdpp.Load(os.DirFS(dir), "reactiveagent.ma", cdpp.Options{AsCDPP: true})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(advance(b, model.Start(1), 10_000_000), "evaluations")
	}
}
