package society

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/folkwork/folkwork/chance"
)

func saved(s *Society) []byte {
	var file bytes.Buffer
	must(0, s.Save(&file))
	return file.Bytes()
}

func TestStoppingChangesNothing(t *testing.T) {
	for _, model := range models {
		config := must(readConfig("people: 1200\ndistrict: 1000\nhistory: 10\nmodel: "+model+`
names: {family: {file: families.txt}}
attributes: {luck: "uniform(0, 1)", motto: text}
characters: [{name: Ann Lee, motto: onward}]
`, "families.txt", "Ash, 3\nBirch\n"))
		unbroken := generateFrom(t, config, Options{Seed: 9})
		broken := unbroken.Clone()
		for i, change := range []func(*Society){
			func(s *Society) { advance(t, s, 2) },
			func(s *Society) {
				for _, id := range must(s.Find("age > 30, age < 36")) {
					must(0, s.Kill(id))
				}
			},
			func(s *Society) { must(s.Add(Traits{"age": 6})) },
			func(s *Society) { _ = s.Expand(ID(len(s.people) - 1)) }, // only the ego model can
			func(s *Society) { advance(t, s, 3) },
		} {
			broken = must(Load(bytes.NewReader(saved(broken))))
			change(unbroken)
			if change(broken); broken.Digest() != unbroken.Digest() {
				t.Fatalf("%s: they differ after change %d", model, i)
			}
		}
		for id := range unbroken.All() {
			if !reflect.DeepEqual(person(broken, id), person(unbroken, id)) {
				t.Fatalf("%s: person %d differs", model, id)
			}
		}
	}
}

func TestAdvancingInStepsEqualsAdvancingAtOnce(t *testing.T) {
	steps := generate(t, 1, "medieval")
	once := steps.Clone()
	advance(t, once, 6)
	for range 6 {
		advance(t, steps, 1)
	}
	if once.Digest() != steps.Digest() {
		t.Error("they differ")
	}
}

func TestLoadRefusesWhatIsNotWhole(t *testing.T) {
	file := saved(generate(t, 1, "thesis"))
	flipped, newer := slices.Clone(file), slices.Clone(file)
	flipped[len(file)/2] ^= 1
	newer[len(magic)]++
	for want, data := range map[string][]byte{
		"not a saved society": []byte("people: 5"),
		"checksum is wrong":   flipped,
		"cut short":           file[:len(file)-1],
		"damaged":             file[:len(magic)+1],
		"saved in format 2":   newer,
	} {
		if _, err := Load(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Load(strings.NewReader("")); !errors.Is(err, ErrNotSaved) {
		t.Errorf("an empty file gives %v", err)
	}
}

// A file with a good checksum may still hold nonsense. It must be refused, or
// else be safe to use.
func TestLoadSurvivesNonsense(t *testing.T) {
	s := generate(t, 1, "medieval", "people=15", "history=15")
	var state bytes.Buffer
	c := &codec{w: &state}
	c.source(&s.spec.Source)
	c.flush()
	start := state.Len() + 600 // past the configuration and the tallies
	c.state(s)
	c.flush()
	r, packer, refused := chance.New(1), must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest))), 0
	for range 40 * propertySeeds {
		data := slices.Clone(state.Bytes())
		data[start+r.IntN(len(data)-start)] ^= 1 << r.IntN(7)
		file := packer.EncodeAll(data, append([]byte(magic), version))
		sum := sha256.Sum256(file)
		loaded, err := Load(bytes.NewReader(append(file, sum[:]...)))
		if err != nil {
			refused++
			continue
		}
		for range 2 {
			loaded.Summary()
			for id := range loaded.All() {
				person(loaded, id)
				loaded.Story(id)
			}
			advance(t, loaded, 10)
		}
	}
	if refused == 0 {
		t.Error("nothing was refused")
	}
}
