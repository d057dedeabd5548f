// Package words gives Lua scripts the engine's words, and turns a script into a
// model's callbacks.
//
// Each word_*.go file lists the words of one part. The same list binds them,
// drives the static check, and makes the reference page and the help for editors.
package words

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/lua"
)

// An effect is what a word does to a run, which decides where it may be used.
type effect uint8

const (
	reads    effect = 1 << iota // looks at more than fields
	draws                       // uses chance
	acts                        // changes the run
	declares                    // adds to the model, at the top level

	pure       effect = 0
	inCallback        = reads | draws | acts
)

// A word is a function that scripts can call.
type word struct {
	// usage is its name and parameters, such as "spawn(kind, fields?)". The static
	// check knows the parameters kind, action, message, field and fields by name.
	usage    string
	doc      string
	effect   effect
	needsMap bool
	run      func(s *Session, args arguments) lua.Value
	fast     lua.Fast
	// shortcut makes one for a call, given its constant arguments, or returns nil.
	shortcut func(*Script, arguments) lua.Shortcut
	// special makes a quicker run for one call in a frozen script, or returns nil.
	special func(*Script, lua.Shape) lua.Native
}

// A topic is the words of one part.
type topic struct {
	title string
	words []word
}

func topics() []topic {
	return []topic{
		{"Agents and time", agentWords()},
		{"Actions", actionWords()},
		{"Planners", planWords()},
		{"Routines and needs", routineWords()},
		{"Messages and timers", messageWords()},
		{"Chance", chanceWords(nil)},
		{"Queries and statistics", slices.Concat(queryWords(), statisticWords())},
		{"Resources", resourceWords()},
		{"Networks", networkWords()},
		{"Societies", slices.Concat(societyWords(), societyChanges())},
		{"Beliefs", slices.Concat(beliefWords(), hearsayWords())},
		{"Places", placeWords()},
		{"Sites", siteWords()},
		{"Bodies", bodyWords()},
		{"Neighbours and sight", neighbourWords()},
		{"Smell and sound", senseWords()},
		{"Layers", layerWords()},
		{"Reactive agents", reactiveWords()},
		{"Tactics", slices.Concat(influenceWords(), foresightWords(), judgementWords())},
		{"Alliances", slices.Concat(allianceWords(), roleWords())},
	}
}

func (w word) name() string { return w.usage[:strings.IndexAny(w.usage, "({")] }

func (w word) parameters() []string {
	_, list, _ := strings.Cut(w.usage, "(")
	return strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(", ?)", r) })
}

//go:noinline
func (sc *Script) bind(w word) lua.Value {
	name, effect, run := w.name(), w.effect, w.run
	if w.needsMap && sc.spec.Place == nil {
		run = func(s *Session, _ arguments) lua.Value {
			s.t.Errorf("%s needs a map, and the scenario has none", name)
			return lua.Value{}
		}
	}
	if w.shortcut != nil && (!w.needsMap || sc.spec.Place != nil) {
		w.fast.Shortcut = func(constants []lua.Value) lua.Shortcut { return w.shortcut(sc, constants) }
	}
	if w.special != nil {
		w.fast.Specialise = func(shape lua.Shape) lua.Native { return w.special(sc, shape) }
	}
	return lua.NewFastFunction(name, func(t *lua.Thread, args []lua.Value) lua.Value {
		s := sessionOf(t)
		s.use(effect, name)
		return run(s, args)
	}, w.fast)
}

// Reserved reports whether a name is one that a kind cannot take as its global.
func Reserved(name string) bool {
	const reserved = "and break do else elseif end false for function if in local nil not or repeat return then true until while " +
		"_G math string table world params random setup migrate action sequence spawn data resources tallies levels networks layers"
	return slices.Contains(strings.Fields(reserved), name)
}
