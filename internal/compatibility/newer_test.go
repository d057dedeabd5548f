package compatibility_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/sim"
)

func checkRefused(t *testing.T, what string, err error) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), "format 9") {
		t.Errorf("%s of format 9 gave %v", what, err)
	}
}

// checkNewerIsRefused gives each of today's files the version 9.
func checkNewerIsRefused(t *testing.T, dir string) {
	for name, change := range map[string][2]string{
		duel:             {"format: 1", "format: 9\nnovelty: true"},
		"yard.folk":      {"FOLKSAVE\x01", "FOLKSAVE\x09"},
		"yard.jsonl":     {"{", `{"format": 9, "novelty": true, `},
		"hamlet.society": {"society\x00\x01", "society\x00\x09"},
		"results.csv":    {",v1-", ",v9-"},
	} {
		data := bytes.Replace(read(t, filepath.Join(dir, name)), []byte(change[0]), []byte(change[1]), 1)
		checkRefused(t, name, tell(t, io.Discard, dir, name, data))
	}
	database := filepath.Join(t.TempDir(), "results.db")
	write(t, database, read(t, filepath.Join(dir, "results.db")))
	execute(t, database, "PRAGMA user_version = 9")
	checkRefused(t, "results.db", sweep(t, dir, database))
}

// A blank part is always in use.
type blank struct{}

func (blank) Reset()                     {}
func (blank) Save(e *sim.Encoder)        { e.Bool(true) }
func (blank) Load(d *sim.Decoder, _ int) { d.Bool() }

func TestANewerSnapshotOrPartIsRefused(t *testing.T) {
	model := func(version int) *sim.Model {
		m := new(sim.Model)
		m.AddPart("blank", version, func(*sim.World, sim.PartID) sim.Part { return blank{} })
		return m
	}
	snapshot, err := sim.New(model(9), 1).Snapshot()
	check(t, err)
	_, _, err = sim.Restore(model(1), snapshot)
	checkRefused(t, "a part", err)

	binary.PutVarint(snapshot, 9)
	_, _, err = sim.Restore(model(9), snapshot)
	checkRefused(t, "a snapshot", err)
}

func TestANewerMindIsRefused(t *testing.T) {
	rules, err := belief.Compile(belief.Config{Scan: 1, Layers: []belief.LayerConfig{{Name: "friendship"}}})
	check(t, err)
	mind := rules.NewMind(1)
	data, err := mind.MarshalBinary()
	check(t, err)
	body := append([]byte{9}, data[1:len(data)-crc32.Size]...)
	checkRefused(t, "a mind", mind.UnmarshalBinary(binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))))
}

func TestNewerCellsAreRefused(t *testing.T) {
	model, err := cells.Compile(cells.Design{Spaces: []cells.Space{{
		Name: "pond", Size: []int{2}, Ports: []cells.Field{{Name: "depth"}}, Neighbours: cells.Moore(1, 1),
		Rule: cells.RuleFunc(func(cells.Cell) error { return nil }),
	}}})
	check(t, err)
	run := model.Start(1)
	checkRefused(t, "a run of cells", run.Load(bytes.Replace(run.Save(nil), []byte("cells 1"), []byte("cells 9"), 1)))
}
