// Package schema declares the keys of every YAML format, once: [World], [Society] and
// [Beliefs]. Readers hold a file to its table with [Table.CheckKeys] and
// [Table.CheckValues], and [Format.JSON] gives editors the same table as a JSON Schema.
//
// A table says which keys there are, and what form each value has. What a value means,
// and whether it agrees with the rest of the file, is up to the reader. Any value may be
// left empty, which is the same as leaving its key out.
package schema

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// A Type is what a value may be. Its String names it in an error.
type Type interface{ String() string }

// A Table is a mapping with a fixed set of keys.
type Table []Key

// A Key is a row of a table. Help is the one line that an editor shows for it.
type Key struct {
	Name string
	Type Type
	Help string
}

// Choices is a value that is one of a few words.
type Choices []string

type (
	// A scalar is a number from low to high, true or false, or text that matches a
	// pattern: whichever of those it allows.
	scalar struct {
		what                 string
		number, whole, truth bool
		low, high            float64
		text                 *regexp.Regexp
		examples             []string
	}
	listOf struct{ item Type }
	// A mapOf has keys that the user makes up, beside any that are known.
	mapOf struct {
		value Type
		known Table
	}
	either []Type
	// A recursive type contains itself, by this pointer.
	recursive struct {
		name string
		Type
	}
	// An embedded format is written out within a scenario, where any of its scalars may
	// be Lua that mentions "params.".
	embedded struct{ Type }
	anything struct{}
)

func (Table) String() string     { return mapOf{}.String() }
func (c Choices) String() string { return "one of " + strings.Join(c, ", ") }
func (s scalar) String() string  { return s.what }
func (listOf) String() string    { return "a list" }
func (mapOf) String() string     { return "a mapping (name: value)" }
func (anything) String() string  { return "anything" }

func (e either) String() string {
	var all []string
	for _, t := range e {
		all = append(all, t.String())
	}
	return strings.Join(slices.Compact(all), ", or ")
}

// Names returns the names of t's keys.
func (t Table) Names() []string {
	names := make([]string, len(t))
	for i, key := range t {
		names[i] = key.Name
	}
	return names
}

// Get returns the type of a key, or nil if t has no such key.
func (t Table) Get(name string) Type {
	if i := slices.IndexFunc(t, func(k Key) bool { return k.Name == name }); i >= 0 {
		return t[i].Type
	}
	return nil
}

// The patterns keep to what Go and JavaScript both understand.
const (
	groupedDigits = `^[-+]?\d+(_\d+)+$` // a number to the engine, and text to YAML 1.2
	overParams    = `params|[*/+(]|^math\.huge$`
)

var (
	anyText = regexp.MustCompile(``)
	grouped = regexp.MustCompile(groupedDigits)

	text   = loose("text")
	file   = loose("the name of a file")
	lua    = loose("a Lua expression")
	truth  = scalar{what: "true or false", truth: true}
	number = numberIn(math.Inf(-1), math.Inf(1))
	whole  = wholeIn(math.Inf(-1), math.Inf(1))
	chance = numberIn(0, 1)

	// These may be Lua over the params.
	computed = scalar{what: "an expression such as params.size", text: regexp.MustCompile(overParams)}
	amount   = numberOr("a number, or an expression such as params.size", groupedDigits+"|"+overParams)
	period   = numberOr("a time such as 90, 250ms, 5m, 2h or 3d", `^ *([\d.]|forever|[iI]nf)|`+overParams)
	trait    = numberOr("a number, or the name of a number field", `^\w+$|`+overParams)
	flag     = either{truth, computed}

	texts      = either{text, list(text)}
	point      = list(amount)
	aboutEntry = Key{"about", text, "A description, for people."}
)

// loose takes any scalar as it is written. An editor offers the examples.
func loose(what string, examples ...string) scalar {
	return scalar{what: what, number: true, low: math.Inf(-1), high: math.Inf(1), truth: true, text: anyText, examples: examples}
}

func numberIn(low, high float64) scalar {
	return scalar{what: "a number", number: true, low: low, high: high, text: grouped}
}

func wholeIn(low, high float64) scalar {
	return scalar{what: "a whole number", number: true, whole: true, low: low, high: high, text: grouped}
}

func numberOr(what, pattern string) scalar {
	return scalar{what: what, number: true, low: math.Inf(-1), high: math.Inf(1), text: regexp.MustCompile(pattern)}
}

func list(item Type) Type { return listOf{item} }

// each is a mapping from the user's own names to values of one type.
func each(value Type) Type { return mapOf{value: value} }
