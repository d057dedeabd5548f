package cluster_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// toil is a sweep of 100 rows that takes a few seconds. Each seed makes it another study.
func toil(seed string) (line, file string) {
	file = seed + ".csv"
	return "sweep toil --set effort=2000 --vary edge=0:0.4:0.1 --runs 20 --seed " + seed + " --out " + file, file
}

// midway waits until the client has written some of a file's rows, and checks that it lacks others.
func (r *rig) midway(t *testing.T, file string) {
	t.Helper()
	rows := 0
	await(t, "rows in "+file, func() bool {
		data, _ := os.ReadFile(filepath.Join(r.there, file)) // it may not be there yet
		rows = bytes.Count(data, []byte("\n")) - 1
		return rows > 0
	})
	if rows >= 100 {
		t.Fatal("the sweep ended too soon for the test")
	}
}

// killInBatch kills the first worker to begin a new batch of several runs, and returns the batch.
func (r *rig) killInBatch(t *testing.T, old []string) (batch string) {
	await(t, "a batch", func() bool {
		for _, worker := range r.workers {
			for _, match := range batchLine.FindAllStringSubmatch(worker.stderr.String(), -1) {
				if batch = match[1]; match[2] != "1" && !slices.Contains(old, batch) {
					worker.kill()
					return true
				}
			}
		}
		return false
	})
	return batch
}

func TestNoRowIsLostOrDoubled(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3)

	t.Run("the client is killed", func(t *testing.T) {
		line, file := toil("1")
		client := r.client(line)
		r.midway(t, file)
		client.kill()
		client = r.client(line)
		client.ends(t, 0)
		r.local(line).ends(t, 0)
		r.sameFiles(t, file)
		if hasRepeats(batches(r.workers...)) || r.replications() != 100 {
			t.Errorf("the workers made %d runs", r.replications())
		}
	})

	t.Run("a worker is killed", func(t *testing.T) {
		line, file := toil("2")
		old := batches(r.workers...)
		client := r.client(line)
		lost := r.killInBatch(t, old)
		r.addWorker(self(t))
		r.agrees(t, client, line, file)
		if others := func(id string) bool { return id != lost }; len(slices.DeleteFunc(batches(r.workers...), others)) < 2 {
			t.Errorf("no other worker made %s", lost)
		}
	})

	t.Run("the server is killed", func(t *testing.T) {
		line, file := toil("3")
		client := r.client(line)
		r.midway(t, file)
		r.server.kill()
		client.says(t, "cannot reach the Temporal server at "+r.address)
		r.startServer()
		r.agrees(t, client, line, file)
	})
}

func TestAStudyGoesOnWithoutItsClient(t *testing.T) {
	t.Parallel()
	r := newRig(t, 3)

	t.Run("after Ctrl-C", func(t *testing.T) {
		line, file := toil("1")
		client := r.client(line)
		r.midway(t, file)
		check(t, client.Process.Signal(os.Interrupt))
		client.ends(t, 130)
		if s := r.awaitState(t, line, "done"); s.Runs != 100 || !strings.Contains(client.stderr.String(), s.ID) {
			t.Errorf("the status is %+v, after\n%s", s, &client.stderr)
		}
		if made := r.replications(); made != 100 {
			t.Errorf("the workers made %d runs", made)
		}
	})

	t.Run("unless it is cancelled", func(t *testing.T) {
		const line = "estimate toil --set effort=1000 --runs 1000000"
		client := r.client(line)
		id := r.awaitState(t, line, "running").ID
		await(t, "progress", func() bool { return r.study(line).Runs > 0 })
		r.client("cancel "+id).ends(t, 0)
		client.complains(t, id+" was cancelled")
		r.awaitState(t, line, "cancelled")
		await(t, "its batches to end", func() bool { return r.count("ExecutionStatus = 'Running'") == 0 })
		r.client("cancel study-0").complains(t, `there is no study "study-0"`)
	})

	t.Run("and without the worker that drives it", func(t *testing.T) {
		const line = "tune toil --set effort=20 --vary edge=0:0.6:0.2 --goal lucky·>=·0.6 --json"
		var detached struct{ Study string }
		check(t, json.Unmarshal([]byte(r.client(line+" --detach").ends(t, 0).stdout.String()), &detached))
		drives := func(w *process) bool { return strings.Contains(w.stderr.String(), "id="+detached.Study+" ") }
		driver := -1
		await(t, "a driver", func() bool {
			driver = slices.IndexFunc(r.workers, drives)
			return driver >= 0
		})
		r.workers[driver].kill()
		r.awaitState(t, line, "done")
		for _, worker := range r.workers {
			worker.kill()
		}
		r.agrees(t, r.client(line), line) // from the server alone
	})
}
