package protocol

import (
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
)

// A party is a client under test.
type party struct {
	*Client
	t *testing.T
}

func newParty(t *testing.T) party {
	find := func(name string) (Source, error) { return Source{FS: examples.FS, Path: name}, nil }
	return party{NewSession(Options{Find: find, Workers: 1}).Client(), t}
}

// opened returns a party to an example.
func opened(t *testing.T, example string) party {
	p := newParty(t)
	p.ask("open", object{"scenario": example})
	return p
}

// try sends a request, and reads any result into a value.
func (p party) try(result any, op string, args ...object) *Error {
	p.t.Helper()
	request := object{"id": 7, "op": op}
	for _, more := range args {
		maps.Copy(request, more)
	}
	text, err := json.Marshal(request)
	check(p.t, err)
	answer := struct {
		ID     int
		Result any
		Error  *Error
	}{Result: result}
	if check(p.t, json.Unmarshal(p.Handle(text), &answer)); answer.ID != 7 {
		p.t.Fatalf("%s is answered with the id %d", op, answer.ID)
	}
	return answer.Error
}

// into sends a request that must succeed.
func (p party) into(result any, op string, args ...object) {
	p.t.Helper()
	if err := p.try(result, op, args...); err != nil {
		p.t.Fatalf("%s: %s: %v", op, err.Code, err)
	}
}

func (p party) ask(op string, args ...object) (result object) {
	p.t.Helper()
	p.into(&result, op, args...)
	return result
}

// refused sends a request that must fail with a code.
func (p party) refused(code Code, op string, args ...object) *Error {
	p.t.Helper()
	err := p.try(nil, op, args...)
	if err == nil || err.Code != code {
		p.t.Fatalf("%s %v gives %#v, want the code %s", op, args, err, code)
	}
	return err
}

func (p party) digest() string { return fmt.Sprint(p.ask("digest")["digest"]) }

// plainRun returns an example's run with some input, as folk run would have it.
func plainRun(t *testing.T, example string, seed uint64, inputs ...folkwork.Input) *folkwork.Run {
	t.Helper()
	sc, err := folkwork.LoadFS(examples.FS, example, folkwork.Settings{})
	check(t, err)
	run := sc.Start(seed)
	for _, in := range inputs {
		check(t, run.Send(in))
	}
	return run
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
