package limit_test

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/folkwork/folkwork/limit"
)

func TestEachFieldHasItsName(t *testing.T) {
	fields := reflect.VisibleFields(reflect.TypeFor[limit.Set]())
	if len(fields) != len(limit.Names()) {
		t.Fatalf("%d fields have %d names", len(fields), len(limit.Names()))
	}
	for _, field := range fields {
		var got, want limit.Set
		reflect.ValueOf(&want).Elem().FieldByIndex(field.Index).SetInt(7)
		if err := got.Put(strings.ToLower(field.Name), 7); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", field.Name, got, err)
		}
	}
}

func TestPutRefuses(t *testing.T) {
	for _, c := range []struct {
		name  string
		value float64
		want  string
	}{{"agent", 5, `did you mean "agents"`}, {"agents", 0, "from 1 to"}, {"nesting", 1e6, "from 1 to 2000"}} {
		if err := new(limit.Set).Put(c.name, c.value); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s=%v: got %v, want %q", c.name, c.value, err, c.want)
		}
	}
}

func TestPrecedence(t *testing.T) {
	got := limit.Set{Agents: 1, Nesting: 1e9, File: -1}.Or(limit.Set{Agents: 2, Pending: 3}).Filled()
	want := limit.Set{}.Filled()
	if want.Agents, want.Pending, want.Nesting = 1, 3, 2000; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSourcesCarryLimits(t *testing.T) {
	s, text := limit.Set{Tiles: 5}, strings.NewReader("")
	if limit.Of(s.FS(fstest.MapFS{})) != s.Filled() || limit.Of(s.Reader(text)) != s.Filled() {
		t.Error("a source has lost its limits")
	} else if limit.Of(text) != (limit.Set{}).Filled() {
		t.Error("a plain source does not have the defaults")
	}
}
