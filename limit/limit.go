// Package limit names the bounds on what Folkwork reads and runs, so that a mistake or a
// hostile file ends in an error and not in exhausted memory. The manual, docs/limits.md,
// says what each one counts. No limit changes the result of a run that stays within it.
package limit

import (
	"cmp"
	"fmt"
	"math"

	"github.com/folkwork/folkwork/internal/problem"
)

// MB is the unit of the limits on size.
const MB = 1 << 20

// A Set has a value for each limit. Zero stands for the default.
type Set struct {
	// These bound what is read.
	File     int64 // MB of one file as it is stored
	Unpacked int64 // MB of one text or table once it is unpacked
	Save     int64 // MB of a save or a saved society, packed or unpacked
	YAML     int64 // MB of one YAML file
	Aliases  int64 // values that the aliases of a YAML file stand for
	Nesting  int64 // levels in YAML, Lua and map files
	Tokens   int64 // in one Lua file
	Tiles    int64 // of a map
	Cells    int64 // cells × (ports + variables) of a cell model, and tiles × layers of a map

	// These bound a run, and a scenario may set them too.
	Events  int64 // in all; by default only a run with no end in time has a bound
	Instant int64 // events at one moment, beyond 100 for each agent
	Agents  int64 // that are alive
	Pending int64 // messages and timers
	Steps   int64 // of one callback
	Memory  int64 // MB that one callback holds or adds to the world
	World   int64 // MB that the world holds

	// Process is the MB that a folk command may use; by default, most of what the
	// machine allows it. Only the commands heed it.
	Process int64
}

// An entry is one limit of a set. Past its highest value, a representation would overflow.
type entry struct {
	name           string
	value          *int64
	usual, highest int64
}

func (s *Set) entries() []entry {
	const anySize, anyCount = 1 << 30, 1 << 53
	return []entry{
		{"file", &s.File, 512, anySize},
		{"unpacked", &s.Unpacked, 256, anySize},
		{"save", &s.Save, 1024, anySize},
		{"yaml", &s.YAML, 4, anySize},
		{"aliases", &s.Aliases, 1_000_000, anyCount},
		{"nesting", &s.Nesting, 200, 2000},
		{"tokens", &s.Tokens, 2_000_000, 1 << 30},
		{"tiles", &s.Tiles, 1 << 24, 1 << 28},
		{"cells", &s.Cells, 1 << 26, 1 << 30},
		{"events", &s.Events, 0, anyCount},
		{"instant", &s.Instant, 5_000_000, anyCount},
		{"agents", &s.Agents, 4_000_000, 1 << 28},
		{"pending", &s.Pending, 4_000_000, 1 << 28},
		{"steps", &s.Steps, 250_000_000, anyCount},
		{"memory", &s.Memory, 256, anySize},
		{"world", &s.World, 1024, anySize},
		{"process", &s.Process, 0, anySize},
	}
}

// Names returns the name of each limit, as flags and scenarios spell it.
func Names() (names []string) {
	for _, e := range new(Set).entries() {
		names = append(names, e.name)
	}
	return names
}

// Put sets a limit by its name, or says why it cannot have that value.
func (s *Set) Put(name string, value float64) error {
	for _, e := range s.entries() {
		if e.name != name {
			continue
		} else if !(value >= 1 && value <= float64(e.highest)) {
			return fmt.Errorf("the limit %s must be from 1 to %d", name, e.highest)
		}
		*e.value = int64(math.Floor(value))
		return nil
	}
	return fmt.Errorf("there is no limit %q%s", name, problem.Hint(name, Names()))
}

// Or returns s with the values of other where it has none.
func (s Set) Or(other Set) Set {
	others := other.entries()
	for i, e := range s.entries() {
		*e.value = cmp.Or(max(*e.value, 0), *others[i].value)
	}
	return s
}

// Filled returns the values that s stands for: defaults where it has none, and none above
// the highest that its limit can have.
func (s Set) Filled() Set {
	for _, e := range s.entries() {
		*e.value = min(cmp.Or(max(*e.value, 0), e.usual), e.highest)
	}
	return s
}

// Errorf says that the named limit has been passed, and how to raise it.
func Errorf(name, format string, args ...any) error {
	return fmt.Errorf("%w (--limit %s=N raises it)", fmt.Errorf(format, args...), name)
}
