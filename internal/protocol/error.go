package protocol

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/folkwork/folkwork/internal/problem"
)

// A Code is the sort of an [Error], for programs to act on.
type Code string

// The codes.
const (
	BadRequest  Code = "bad_request"  // it is not JSON, or a key is unknown or of the wrong type
	UnknownOp   Code = "unknown_op"   // there is no such op
	NoWorld     Code = "no_world"     // nothing has been opened or loaded
	Invalid     Code = "invalid"      // it names what is not there, or asks what cannot be
	BadScenario Code = "bad_scenario" // the files have faults, or setup fails
	BadSave     Code = "bad_save"     // the save is damaged, or does not fit its patch
	RunFailed   Code = "run_failed"   // the run has ended in an error
	Refused     Code = "refused"      // the host does not allow it
	Internal    Code = "internal"     // a bug in Folkwork
)

// An Error is a request's failure. An op's error of any other type counts as [Invalid].
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Problems are the faults in the user's files, if that is what went wrong.
	Problems []Problem `json:"problems,omitempty"`
}

// A Problem is a fault in a file, with the line that it is on.
type Problem struct {
	*problem.Error
	Text string `json:"text,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an error with a code.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// coded gives an error a code, unless it has one.
func coded(code Code, err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	e := &Error{Code: code, Message: err.Error()}
	var list problem.List
	list.Add(err)
	for _, p := range list {
		if p.File != "" {
			e.Problems = append(e.Problems, Problem{p, p.Text})
		}
	}
	return e
}

func badRequest(err error) *Error {
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Errorf(BadRequest, "%s cannot be %.40s", e.Field, "a JSON "+e.Value)
	}
	return coded(BadRequest, err)
}
