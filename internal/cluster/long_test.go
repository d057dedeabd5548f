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
		"of many settings": "sweep toil --set effort=0.001 --vary edge=0:0.5 --samples 10000 --runs 100 --independent --out many.csv",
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
	const side = 2300
	r, random := newRig(t, 3), rand.New(rand.NewPCG(1, 2))
	text := fmt.Appendf(nil, `{"type": "map", "orientation": "orthogonal", "width": %d, "height": %[1]d,
		"tilewidth": 16, "tileheight": 16,
		"tilesets": [{"firstgid": 1, "name": "ground", "tilecount": 999, "tilewidth": 16, "tileheight": 16}],
		"layers": [{"type": "tilelayer", "name": "ground", "width": %[1]d, "height": %[1]d, "data": [1`, side)
	for range side*side - 1 {
		text = fmt.Appendf(text, ",%d", 1+random.IntN(999))
	}
	r.put("huge.tmj", string(text)+"]}]}")
	const line = "sweep walkers --set map=huge.tmj --vary walkers=1,2 --runs 2 --until 1m --out walks.csv"
	r.agrees(t, r.client(line), line, "walks.csv")
	pieces := r.count("WorkflowType = 'folkwork.Piece'")
	if t.Logf("%d bytes went as %d pieces", len(text), pieces); pieces < 3 {
		t.Error("the map was too easy")
	}
}
