// Package lint finds misspelt names in a scenario's Lua without running it.
//
// A fault is certain to fail if it is reached. A doubt is legal Lua that looks
// like a slip. Code that pcall guards is left alone.
package lint

import (
	"fmt"
	"slices"

	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// A Vocabulary is what exists apart from what the sources spell out.
type Vocabulary struct {
	Model *sim.Model
	// Globals are all the globals that are known. Those with a fixed set of keys,
	// such as params, are also in Tables.
	Globals []string
	Tables  map[string][]string
	// Types gives what is known of the values of some of those globals.
	Types map[string]*sim.Type
	// Words gives the parameter names of the engine's functions.
	Words map[string][]string
	// Keys gives the keys of the table that a word such as action takes.
	Keys map[string][]string
	// Members are what every agent, or an agent of one kind, has beside its fields.
	Members map[*sim.Kind][]string
	// Actions and Messages are those that the top level has declared.
	Actions  map[*sim.Kind][]string
	Messages []string
	// Unfinished says that the top level did not get to its end, so there may be more.
	Unfinished bool
	TileTypes  []string
	// Events are the messages that the engine sends, whose handlers may be misspelt.
	Events []string
	// Others are further names that may be used as keys, such as columns.
	Others []string
	// Person has the attributes of a person, if there is a society.
	Person []string
	// Literals check the text given to a word, by the name of its parameter.
	Literals map[string]func(string) error
}

// A Source is a script or an expression. If Me is set, that is the kind of the
// chunk's first local.
type Source struct {
	Chunk *syntax.Chunk
	Me    *sim.Kind
}

// A Checker holds what it has learnt from the sources, and what it has found.
type Checker struct {
	Faults, Doubts problem.List

	Vocabulary
	chunk     *syntax.Chunk
	assigned  map[string]bool // globals that the sources set
	tested    map[string]bool // paths that they use as conditions
	mentioned map[string]bool // strings and keys that they write
	uses      map[string]int  // how often each name and string is written
	labels    []string        // of steps
	locals    []string
	tables    map[*syntax.Variable]bool // locals that start out as tables
	types     map[*syntax.Variable]*sim.Type
	functions map[*syntax.Variable]*syntax.Function
	callbacks map[*syntax.Function]*sim.Kind
	planners  map[*syntax.Function]bool
	person    sim.Type // its address stands for the type of persons
}

// Check reads the sources.
func Check(v Vocabulary, sources []Source) *Checker {
	c := &Checker{
		Vocabulary: v, assigned: map[string]bool{}, tested: map[string]bool{}, mentioned: map[string]bool{},
		uses: map[string]int{}, types: map[*syntax.Variable]*sim.Type{}, functions: map[*syntax.Variable]*syntax.Function{},
		callbacks: map[*syntax.Function]*sim.Kind{}, planners: map[*syntax.Function]bool{}, tables: map[*syntax.Variable]bool{},
	}
	for _, pass := range []func(syntax.Node) bool{c.survey, c.declare, c.inspect} {
		for _, source := range sources {
			if c.chunk = source.Chunk; source.Me != nil {
				c.types[c.chunk.Main.Body[0].(*syntax.Local).Vars[0]] = agentOf(source.Me)
			}
			syntax.Walk(c.chunk.Main, pass)
		}
	}
	return c
}

// Action checks the name of an action that a kind is to start with.
func (c *Checker) Action(k *sim.Kind, name string, at problem.Place) {
	if known := c.inherited(c.Actions, k); !slices.Contains(known, name) {
		c.Faults.Add(at.Errorf("%s has no action %q%s", k.Name(), name, problem.Hint(name, known)))
	}
}

// Function checks the name of a function that a kind is to have.
func (c *Checker) Function(k *sim.Kind, name string, at problem.Place) {
	if known := c.inherited(c.Members, k); !slices.Contains(known, name) {
		c.Faults.Add(at.Errorf("the script has no function %s.%s%s", k.Name(), name, nearest(name, known)))
	}
}

func (c *Checker) inherited(names map[*sim.Kind][]string, k *sim.Kind) (all []string) {
	for ; k != nil; k = k.Parent() {
		all = append(all, names[k]...)
	}
	return unique(all)
}

// related returns the kinds that an agent known to be a k may be or extend. A nil
// k stands for any agent.
func (c *Checker) related(k *sim.Kind) []*sim.Kind {
	return slices.DeleteFunc(c.Model.Kinds(), func(other *sim.Kind) bool { return k != nil && !other.Is(k) && !k.Is(other) })
}

func unique(names []string) (kept []string) {
	for _, name := range names {
		if name != "" && !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}

func nearest(name string, known []string) string {
	if best, ok := problem.Nearest(name, known); ok {
		return fmt.Sprintf("; did you mean %q?", best)
	}
	return ""
}

func (c *Checker) fault(at syntax.Node, format string, args ...any) {
	c.Faults.Add(c.chunk.Place(at.Position()).Errorf(format, args...))
}

func (c *Checker) doubt(at syntax.Node, format string, args ...any) {
	c.Doubts.Add(c.chunk.Place(at.Position()).Errorf(format, args...))
}
