//go:build long

package cluster_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAMillionRows(t *testing.T) {
	r := newRig(t, 3)
	for name, line := range map[string]string{
		"of few settings":  "sweep duel --vary cheat=0:0.99:0.01 --runs 10000 --out few.csv",
		"of many settings": "sweep toil --set effort=0.001 --vary edge=0:0.5 --samples 1000000 --independent --out many.csv",
	} {
		t.Run(name, func(t *testing.T) {
			before := len(batches(r.workers...))
			r.agrees(t, r.client(line), line, line[strings.LastIndex(line, " ")+1:])
			t.Logf("%d batches", len(batches(r.workers...))-before)
		})
	}
}

// The map is of random tiles, so that it is still megabytes once it is compressed.
func TestAMapOf20MB(t *testing.T) {
	const side, tiles = 4500, "........GSTW@"
	r, random := newRig(t, 3), rand.New(rand.NewPCG(1, 2))
	text := fmt.Appendf(nil, "type octile\nheight %d\nwidth %[1]d\nmap\n", side)
	for range side {
		for range side {
			text = append(text, tiles[random.IntN(len(tiles))])
		}
		text = append(text, '\n')
	}
	r.put("huge.map", string(text))
	const line = "sweep walkers --set map=huge.map --vary walkers=1,2 --runs 3 --until 1m --out walks.csv"
	r.agrees(t, r.client(line), line, "walks.csv")
	pieces := r.count("WorkflowType = 'folkwork.Piece'")
	if t.Logf("%d bytes went as %d pieces", len(text), pieces); pieces < 3 {
		t.Error("the map was too easy")
	}
}
