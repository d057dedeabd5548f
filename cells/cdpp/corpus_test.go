package cdpp_test

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/cells/cdpp"
)

// corpus returns public models, each with what CD++ computes for it.
func corpus(t testing.TB) fs.FS {
	const dir = "../../../shared/data/celldevs"
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("the corpus of CD++ models is not at %s", dir)
	}
	return os.DirFS(dir)
}

func readTable(t *testing.T, fsys fs.FS, name string) [][]string {
	t.Helper()
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	var r io.Reader = bytes.NewReader(data)
	if strings.HasSuffix(name, ".gz") {
		if r, err = gzip.NewReader(r); err != nil {
			t.Fatal(err)
		}
	}
	rows, err := csv.NewReader(r).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestCorpusMatchesCDPP(t *testing.T) {
	fsys := corpus(t)
	for _, entry := range readTable(t, fsys, "index.csv")[1:] {
		name, main, events, stop := entry[0], entry[1], entry[2], entry[3]
		t.Run(name, func(t *testing.T) {
			options := cdpp.Options{AsCDPP: true}
			if events != "" {
				options.Events = path.Join(name, events)
			}
			model, _, err := cdpp.Load(fsys, path.Join(name, main), options)
			if err != nil {
				t.Fatal(err)
			}
			ms, _ := strconv.ParseInt(stop, 10, 64)
			got, err := changes(model.Start(1), ms*1000)
			if err != nil {
				t.Fatal(err)
			}
			want := readTable(t, fsys, path.Join(name, "expected.csv.gz"))[1:]
			for i := range min(len(got), len(want)) {
				if !sameRow(strings.Split(got[i], ","), want[i]) {
					t.Fatalf("row %d is %s, want %s", i+1, got[i], strings.Join(want[i], ","))
				}
			}
			if len(got) != len(want) {
				t.Fatalf("%d rows, want %d", len(got), len(want))
			}
		})
	}
}

func sameRow(got, want []string) bool {
	if strings.Join(got, ",") == strings.Join(want, ",") {
		return true
	}
	a, errA := strconv.ParseFloat(got[4], 64)
	b, errB := strconv.ParseFloat(want[4], 64)
	return strings.Join(got[:4], ",") == strings.Join(want[:4], ",") &&
		errA == nil && errB == nil && math.Abs(a-b) <= 1e-9*math.Abs(b)
}
