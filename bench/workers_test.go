package bench

import (
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/cli"
)

func folk(tb testing.TB, line string) {
	if cli.Main(strings.Fields(line), io.Discard, os.Stderr) != 0 {
		tb.Fatal("folk", line)
	}
}

// BenchmarkEstimateMemory gives the memory taken from the system so far. Run it alone.
func BenchmarkEstimateMemory(b *testing.B) {
	for b.Loop() {
		for _, runs := range []string{"10000", "10000000"} {
			var m runtime.MemStats
			folk(b, "estimate duel --runs "+runs)
			runtime.ReadMemStats(&m)
			b.ReportMetric(float64(m.Sys)/1e6, "MB-after-"+runs)
		}
	}
}
