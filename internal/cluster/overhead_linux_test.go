package cluster_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

var studySeconds = flag.Int("seconds", 60, "the least time that the benchmark's studies take under folk")

// cpu returns the processor time that some processes have used so far.
func cpu(t testing.TB, processes ...*process) (total time.Duration) {
	for _, p := range processes {
		select {
		case <-p.exited:
			total += p.ProcessState.UserTime() + p.ProcessState.SystemTime()
			continue
		default:
		}
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.Process.Pid))
		check(t, err)
		afterName := strings.Fields(string(stat[strings.LastIndex(string(stat), ")")+1:]))
		for _, field := range afterName[11:13] { // utime and stime, in hundredths of a second
			ticks, err := strconv.Atoi(field)
			check(t, err)
			total += time.Duration(ticks) * time.Second / 100
		}
	}
	return total
}

// sized returns a study that takes folk a little over some time, and folk's run of it. It
// starts from a size that takes a moment, and tells the rest from a short pilot.
func (r *rig) sized(format string, size int, least time.Duration) (line string, local *process, wall time.Duration) {
	for {
		line = fmt.Sprintf(format, size)
		began := time.Now()
		local = r.local(line).ends(r.t, 0)
		aim := least * 11 / 10
		if wall = time.Since(began); wall >= least {
			return line, local, wall
		} else if wall < least/12 {
			aim = least / 8
		}
		size = int(math.Ceil(float64(size) * aim.Seconds() / wall.Seconds()))
	}
}

// BenchmarkOverhead runs a study with folk, and then on a cluster that has the same
// cores for a worker each, the server and the client.
func BenchmarkOverhead(b *testing.B) {
	for _, c := range []struct {
		name, format string
		size         int
	}{
		{"estimate", "estimate duel --runs %d", 100_000},
		{"sweep", "sweep auction --vary bidders=20:200:20 --runs %d --out %[1]d.csv", 3},
		{"tune", "tune toil --set effort=%d --vary edge=0:0.6:0.05 --goal lucky·>=·0.62", 1},
	} {
		b.Run(c.name, func(b *testing.B) {
			if b.N > 1 {
				b.Fatal("once is enough: use -benchtime 1x")
			}
			r := newRig(b, runtime.GOMAXPROCS(0))
			line, local, localWall := r.sized(c.format, c.size, time.Duration(*studySeconds)*time.Second)

			began, server, workers := time.Now(), cpu(b, r.server), cpu(b, r.workers...)
			client := r.client(line).ends(b, 0)
			wall := time.Since(began)
			server, workers = cpu(b, r.server)-server, cpu(b, r.workers...)-workers
			if client.stdout.String() != local.stdout.String() {
				b.Errorf("%s gave\n%s\nand not\n%s", line, &client.stdout, &local.stdout)
			}

			total := server + workers + cpu(b, client)
			overWall, overCPU := 100*(wall.Seconds()/localWall.Seconds()-1), 100*(total.Seconds()/cpu(b, local).Seconds()-1)
			b.Logf("%s, in %d batches whose results took %d KB", line, len(batches(r.workers...)), r.resultBytes()/1000)
			b.Logf("wall time: %.1f s under folk and %.1f s on the cluster, an overhead of %.1f%%",
				localWall.Seconds(), wall.Seconds(), overWall)
			b.Logf("processor time: %.1f s and %.1f s (%.1f the server's, %.1f the client's), an overhead of %.1f%%",
				cpu(b, local).Seconds(), total.Seconds(), server.Seconds(), cpu(b, client).Seconds(), overCPU)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(overWall, "wall-overhead-%")
			b.ReportMetric(overCPU, "cpu-overhead-%")
		})
	}
}
