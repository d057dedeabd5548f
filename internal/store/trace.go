// Package store writes what runs produce, and reads what they are fed: traces,
// stories, tables and inputs.
package store

import (
	"encoding/json"
	"io"

	"github.com/folkwork/folkwork/sim"
)

// A traceLine is one record, as a line of JSON has it.
type traceLine struct {
	Time    float64     `json:"time"`
	Event   uint64      `json:"event"`
	Cause   uint64      `json:"cause"`
	Type    string      `json:"type"`
	Agent   int64       `json:"agent"`
	Kind    string      `json:"kind,omitempty"`
	Action  string      `json:"action,omitempty"`
	Stage   string      `json:"stage,omitempty"`
	Outcome string      `json:"outcome,omitempty"`
	Name    string      `json:"name,omitempty"`
	From    *int64      `json:"from,omitempty"`
	Args    []sim.Value `json:"args,omitempty"`
}

// Trace returns a watcher that writes JSON Lines. Errors are left for w to report.
func Trace(w io.Writer) func(sim.Record) {
	encoder := json.NewEncoder(w)
	return func(r sim.Record) { _ = encoder.Encode(lineOf(r)) }
}

func lineOf(r sim.Record) traceLine {
	line := traceLine{Time: r.Time.Seconds(), Event: r.Event, Cause: r.Cause, Type: r.What.String(), Agent: r.Agent.ID(), Args: r.Args}
	if r.Agent.Alive() {
		line.Kind = r.Agent.Kind().Name()
	}
	if r.What == sim.Received || r.What == sim.Emitted {
		line.Name = r.Name
	} else {
		line.Action, line.Stage = r.Name, r.Stage
	}
	if r.What == sim.Ended {
		line.Outcome = r.Outcome.String()
	} else if r.From != (sim.Agent{}) {
		line.From = new(r.From.ID())
	}
	return line
}
