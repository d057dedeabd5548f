package cluster_test

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

var studySeconds = flag.Int("seconds", 70, "how long the benchmark's studies should keep all cores busy")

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

// BenchmarkOverhead runs a study with folk, and then on a cluster that has the same
// cores for a worker each, the server and the client.
func BenchmarkOverhead(b *testing.B) {
	cores := runtime.GOMAXPROCS(0)
	for _, c := range []struct {
		name, line string
		trial      int // a size that takes a few seconds
	}{
		{"quick runs", "estimate duel --runs %d", 300_000},
		{"sweep", "sweep auction --vary bidders=20:200:20 --runs %d --out %[1]d.csv", 10},
		{"tune", "tune toil --set effort=%d --vary edge=0:0.6:0.05 --goal lucky·>=·0.62", 2},
	} {
		b.Run(c.name, func(b *testing.B) {
			r := newRig(b, cores)
			pilot := cpu(b, r.local(fmt.Sprintf(c.line, c.trial)).ends(b, 0))
			size := int(float64(*studySeconds*cores*c.trial) / pilot.Seconds())

			var localCPU, localWall, clusterCPU, clusterWall, serverCPU time.Duration
			for b.Loop() {
				size++ // or the server would know the answer
				line := fmt.Sprintf(c.line, size)
				began := time.Now()
				local := r.local(line).ends(b, 0)
				localWall, localCPU = localWall+time.Since(began), localCPU+cpu(b, local)

				began, server, workers := time.Now(), cpu(b, r.server), cpu(b, r.workers...)
				client := r.client(line).ends(b, 0)
				clusterWall += time.Since(began)
				server = cpu(b, r.server) - server
				serverCPU += server
				clusterCPU += server + cpu(b, r.workers...) - workers + cpu(b, client)
				if client.stdout.String() != local.stdout.String() {
					b.Errorf("%s gave\n%s\nand not\n%s", line, &client.stdout, &local.stdout)
				}
			}
			n := float64(b.N)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(localWall.Seconds()/n, "local-wall-s")
			b.ReportMetric(localCPU.Seconds()/n, "local-cpu-s")
			b.ReportMetric(serverCPU.Seconds()/n, "server-cpu-s")
			b.ReportMetric(float64(len(batches(r.workers...)))/n, "batches")
			b.ReportMetric(100*(clusterWall.Seconds()/localWall.Seconds()-1), "wall-overhead-%")
			b.ReportMetric(100*(clusterCPU.Seconds()/localCPU.Seconds()-1), "cpu-overhead-%")
		})
	}
}
