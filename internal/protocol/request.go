package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// allOps is the table of requests, with a function for each family.
func allOps() map[string]op {
	all := map[string]op{}
	for _, family := range []map[string]op{
		worldOps(),
		gameOps(),
		paceOps(),
		viewOps(),
		studyOps(),
		inspectOps(),
		networkOps(),
	} {
		maps.Copy(all, family)
	}
	return all
}

// An op answers one sort of request. Make one with reads, changes or always.
type op struct {
	answer              func(c *Client, request []byte) (any, error)
	keys                []string
	needsWorld, changes bool
}

// always makes an op that needs no world. Its request is read into a T, a struct whose
// JSON keys are the only ones allowed beside id and op.
func always[T any](answer func(*Client, T) (any, error)) op {
	o := op{keys: []string{"id", "op"}, answer: func(c *Client, request []byte) (any, error) {
		var args T
		if err := json.Unmarshal(request, &args); err != nil {
			return nil, badRequest(err)
		}
		return answer(c, args)
	}}
	for _, f := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" {
			o.keys = append(o.keys, key)
		}
	}
	return o
}

// reads makes an op that looks at the world, or takes it along its course.
func reads[T any](answer func(*Client, T) (any, error)) op {
	o := always(answer)
	o.needsWorld = true
	return o
}

// changes makes an op that gives the world input. If the world has been wound back,
// what once followed is forgotten first.
func changes[T any](answer func(*Client, T) (any, error)) op {
	o := reads(answer)
	o.changes = true
	return o
}

// none is the arguments of an op that has none.
type none struct{}

// An object is an answer that needs no type of its own.
type object = map[string]any

// A Client is one party to a session.
type Client struct {
	*Session
	guest guest
	told  told
	field field
}

// Client returns a new party to the session, which needs no closing.
func (s *Session) Client() *Client { return &Client{Session: s} }

// A reply has a result or an error.
type reply struct {
	ID     json.RawMessage `json:"id"`
	Result any             `json:"result,omitempty"`
	Error  *Error          `json:"error,omitempty"`
}

// Handle answers a request, whatever it holds. It never panics.
func (c *Client) Handle(request []byte) []byte {
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(request, &keys); err != nil || keys == nil {
		return Refusal(nil, Errorf(BadRequest, "a request is one JSON object, with an id and an op"))
	}
	result, err := c.answer(request, keys)
	if err != nil {
		return Refusal(keys["id"], err)
	} else if result == nil {
		result = none{}
	}
	answer, err := encode(reply{ID: keys["id"], Result: result})
	if err != nil {
		return Refusal(keys["id"], Errorf(Internal, "the answer cannot be written: %v", err))
	}
	return answer
}

// Refusal returns the answer that gives an error to the request with an id, which may be nil.
func Refusal(id json.RawMessage, err error) []byte {
	answer, _ := encode(reply{ID: id, Error: coded(Invalid, err)}) // it is all text and whole numbers
	return answer
}

func encode(r reply) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(r)
	return bytes.TrimSuffix(b.Bytes(), []byte("\n")), err
}

func (c *Client) answer(request []byte, keys map[string]json.RawMessage) (result any, err error) {
	var name string
	if json.Unmarshal(keys["op"], &name) != nil {
		return nil, Errorf(BadRequest, "a request needs an op, which is text")
	}
	o, known := c.ops[name]
	if !known {
		return nil, Errorf(UnknownOp, "there is no op %.40q%s", name, problem.Hint(name, slices.Sorted(maps.Keys(c.ops))))
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if !slices.Contains(o.keys, key) {
			return nil, Errorf(BadRequest, "%s takes no %.40q%s", name, key, problem.Hint(key, o.keys[2:]))
		}
	}
	if o.needsWorld && c.run == nil {
		return nil, Errorf(NoWorld, "%s needs a world; open or load one first", name)
	} else if o.changes {
		c.branch()
	}
	defer rescue(&err)
	if result, err = o.answer(c, request); c.run != nil {
		c.carryOver()
		c.past.horizon = max(c.past.horizon, c.run.Now())
		if err != nil && errors.Is(err, c.run.Err()) {
			err = coded(RunFailed, err)
		}
	}
	return result, err
}

// rescue turns a panic into an error. The engine panics with an error when it is asked
// something that breaks a rule; anything else is a bug.
func rescue(err *error) {
	r := recover()
	cause, rule := r.(error)
	if _, bug := r.(runtime.Error); rule && !bug {
		*err = cause
	} else if r != nil {
		*err = Errorf(Internal, "this is a bug in Folkwork: %v", r)
	}
}

// seconds is a time in a request: a number, or text such as "2h".
type seconds sim.Time

func (t *seconds) UnmarshalJSON(data []byte) error {
	var given any
	if err := json.Unmarshal(data, &given); err != nil {
		return err
	}
	switch given := given.(type) {
	case string:
		parsed, err := sim.ParseTime(given)
		*t = seconds(parsed)
		return err
	case float64:
		if given >= 0 {
			*t = seconds(sim.Seconds(given))
			return nil
		}
	}
	return fmt.Errorf("a time is seconds from 0, or text such as \"2h\", not %.40s", data)
}

// A figure is a number in an answer, which is null unless it is finite.
type figure float64

func (x figure) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(x))
}

// moment is a time as answers have it.
func moment(t sim.Time) figure { return figure(t.Seconds()) }
