package society

import (
	"math"
	"testing"
	"testing/fstest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func generate(t testing.TB, seed uint64, preset string, settings ...string) *Society {
	t.Helper()
	config, err := Preset(preset, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return generateFrom(t, config, Options{Seed: seed})
}

func generateFrom(t testing.TB, config *Config, options Options) *Society {
	t.Helper()
	s, err := Generate(t.Context(), config, options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// readConfig reads town.yaml, beside other files given as name and text.
func readConfig(yaml string, others ...string) (*Config, error) {
	files := fstest.MapFS{"town.yaml": {Data: []byte(yaml)}}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	return ReadConfig(files, "town.yaml")
}

func advance(t testing.TB, s *Society, years int) {
	t.Helper()
	if err := s.Advance(t.Context(), years); err != nil {
		t.Fatal(err)
	}
}

func person(s *Society, id ID) Person {
	p, _ := s.Person(id)
	return p
}

func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4g, want %.4g ± %.3g", what, got, want, tolerance)
	} else {
		t.Logf("%s is %.4g (%.4g ± %.3g)", what, got, want, tolerance)
	}
}
