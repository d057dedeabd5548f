package protocol

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/sim"
)

// worldOps open a world, take it along, and keep it.
func worldOps() map[string]op {
	return map[string]op{
		"hello":    always(hello),
		"open":     always(open),
		"load":     always(load),
		"restart":  reads(restart),
		"advance":  reads(advance),
		"run":      reads(runUntil),
		"send":     changes(send),
		"query":    reads(query),
		"state":    reads(func(c *Client, _ none) (any, error) { return c.state(), nil }),
		"digest":   reads(func(c *Client, _ none) (any, error) { return object{"digest": c.run.Digest()}, nil }),
		"measures": reads(measures),
		"save":     reads(save),
	}
}

func hello(c *Client, args struct {
	Version int `json:"version"`
}) (any, error) {
	if args.Version != 0 && args.Version != Version {
		return nil, Errorf(Refused, "this is version %d of the protocol, not %d", Version, args.Version)
	}
	return object{"version": Version, "ops": slices.Sorted(maps.Keys(c.ops))}, nil
}

// A state is where a run has got to.
type state struct {
	Seed   uint64 `json:"seed"`
	Time   figure `json:"time"`
	Events uint64 `json:"events"`
	Done   bool   `json:"done"`
	// Changes tell how a save was fitted to a patch.
	Changes []string `json:"changes,omitempty"`
}

func (s *Session) state() state {
	return state{Seed: s.run.Seed(), Time: moment(s.run.Now()), Events: s.run.Events(), Done: s.run.Done()}
}

// named is how a request gives a scenario: by a name that the host knows, or as text and
// binary files by their paths.
type named struct {
	Scenario string            `json:"scenario"`
	Files    map[string]string `json:"files"`
	Binary   map[string][]byte `json:"binary"`
	Params   map[string]any    `json:"params"`
}

func (n named) given() bool { return n.Scenario != "" || n.Files != nil || n.Binary != nil }

func (s *Session) find(n named) (Source, error) {
	if inline := n.Files != nil || n.Binary != nil; inline == (n.Scenario != "") {
		return Source{}, Errorf(BadRequest, "give either a scenario's name or its files")
	} else if !inline && s.options.Find == nil {
		return Source{}, Errorf(Refused, "this host opens no scenario by name")
	} else if !inline {
		return s.options.Find(n.Scenario)
	}
	files := fstest.MapFS{}
	for name, text := range n.Files {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	for name, data := range n.Binary {
		files[name] = &fstest.MapFile{Data: data}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !fs.ValidPath(name) || name == "." || scenario.Outside(name) {
			return Source{}, Errorf(BadRequest, "%.80q is not a path within the scenario's folder", name)
		}
	}
	return Source{FS: files, Path: "."}, nil
}

// settable refuses any param that is not a plain one of the scenario's. A path or a data
// file would let a client read the host's files.
func settable(sc *folkwork.Scenario, params map[string]any) error {
	var names []string
	for _, p := range sc.Params() {
		if _, set := params[p.Name]; set && p.Type == scenario.Path {
			return Errorf(Refused, "the param %s is a path, which a request cannot set", p.Name)
		}
		names = append(names, p.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if !slices.Contains(names, name) {
			return Errorf(Invalid, "there is no param %.40q%s", name, problem.Hint(name, names))
		}
	}
	return nil
}

// with returns a scenario with a request's params.
func with(sc *folkwork.Scenario, params map[string]any) (*folkwork.Scenario, error) {
	if err := settable(sc, params); err != nil || len(params) == 0 {
		return sc, err
	}
	return sc.With(folkwork.Settings{Params: params})
}

// start begins a run in place of the session's, and notes its params in its source.
func (s *Session) start(sc *folkwork.Scenario, source *Source, seed uint64, params map[string]any) (any, error) {
	if seed >= 1<<53 {
		return nil, Errorf(BadRequest, "a seed is a whole number from 0 to 2^53 - 1")
	}
	sc, err := with(sc, params)
	if err == nil {
		err = s.adopt(sc.Start(seed))
	}
	if err != nil {
		return nil, coded(BadScenario, err)
	}
	s.source = source
	source.set(params)
	s.noteFiles()
	return s.state(), nil
}

type seeded struct {
	Seed *uint64 `json:"seed"`
}

func (s seeded) or(otherwise uint64) uint64 {
	if s.Seed != nil {
		return *s.Seed
	}
	return otherwise
}

func open(c *Client, args struct {
	named
	seeded
}) (any, error) {
	source, err := c.find(args.named)
	if err != nil {
		return nil, err
	}
	source.Limits = c.options.Limits
	sc, err := folkwork.LoadFS(source.FS, source.Path, source.Settings)
	if err != nil {
		return nil, coded(BadScenario, err)
	}
	return c.start(sc, &source, args.or(1), args.Params)
}

func restart(c *Client, args struct {
	seeded
	Params map[string]any `json:"params"`
}) (any, error) {
	return c.start(c.run.Scenario(), c.source, args.or(c.run.Seed()), args.Params)
}

func load(c *Client, args struct {
	named
	Save      []byte `json:"save"`
	AllowLoss bool   `json:"allow_loss"`
}) (any, error) {
	patch := folkwork.Patch{AllowLoss: args.AllowLoss}
	patch.Limits = c.options.Limits
	var source *Source
	if args.given() {
		found, err := c.find(args.named)
		if err != nil {
			return nil, err
		}
		found.Limits = patch.Limits
		source, patch.FS, patch.Scenario = &found, found.FS, found.Path
	}
	run, err := resumeWith(args.Save, patch, args.Params)
	if err == nil && source == nil && c.source != nil && run.Scenario().Name() == c.built.Name {
		source = c.source // so that edits still reach it
	}
	if err == nil {
		err = c.adopt(run)
	}
	if err != nil {
		return nil, coded(BadSave, err)
	}
	c.source = source
	c.noteFiles()
	answer := c.state()
	answer.Changes = run.Changes()
	return answer, nil
}

// resumeWith resumes a save twice if a request has params, first to learn which it may set.
func resumeWith(save []byte, patch folkwork.Patch, params map[string]any) (*folkwork.Run, error) {
	run, err := folkwork.Resume(bytes.NewReader(save), patch)
	if err != nil || len(params) == 0 {
		return run, err
	} else if err := settable(run.Scenario(), params); err != nil {
		return nil, err
	}
	patch.Params = params
	return folkwork.Resume(bytes.NewReader(save), patch)
}

func save(c *Client, _ none) (any, error) {
	var b bytes.Buffer
	if err := c.run.Err(); err != nil {
		return nil, err
	}
	err := c.run.Save(&b)
	return object{"save": b.Bytes()}, err
}

func advance(c *Client, args struct {
	By seconds `json:"by"`
}) (any, error) {
	err := c.run.Advance(sim.Time(args.By))
	return c.state(), err
}

func runUntil(c *Client, args struct {
	Until *seconds `json:"until"`
}) (any, error) {
	until := c.built.Until
	if args.Until != nil {
		until = sim.Time(*args.Until)
	}
	err := c.run.RunUntil(until)
	return c.state(), err
}

// A recipient is an agent's id, or text as [folkwork.Input] has it.
type recipient string

func (r *recipient) UnmarshalJSON(data []byte) error {
	if strings.Trim(string(data), "0123456789") == "" {
		*r = recipient(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(r))
}

func send(c *Client, args struct {
	Time    *seconds  `json:"time"`
	To      recipient `json:"to"`
	Message string    `json:"message"`
	Args    []any     `json:"args"`
}) (any, error) {
	in := folkwork.Input{Time: c.run.Now(), To: string(args.To), Message: args.Message, Args: args.Args}
	if args.Time != nil {
		in.Time = sim.Time(*args.Time)
	}
	return object{"time": moment(in.Time)}, c.run.Send(in)
}

func query(c *Client, args struct {
	Expression string `json:"expression"`
}) (any, error) {
	v, err := c.run.Query(args.Expression)
	return object{"value": v}, err
}

func measures(c *Client, _ none) (any, error) {
	all := sim.NewMap()
	for i, name := range c.run.Scenario().Measures() {
		v, err := c.run.Measure(i)
		if err == nil {
			err = all.Set(sim.ValueOf(name), v)
		}
		if err != nil {
			return nil, err
		}
	}
	return object{"measures": sim.ValueOf(all)}, nil
}
