package sim

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
)

// A Form is the outline of a [Type] or a [Value].
type Form uint8

// The forms. A Type of NoForm takes any value; a Value of NoForm is nothing.
const (
	NoForm Form = iota
	BoolForm
	NumberForm
	StringForm
	AgentForm
	ListForm
	RecordForm
	MapForm
)

// String names the form for a person.
func (f Form) String() string {
	return [...]string{"any", "bool", "number", "string", "agent", "list", "record", "map"}[f]
}

// maxNesting bounds tables within tables.
const maxNesting = 100

var errTooDeep = fmt.Errorf("tables are nested more than %d deep", maxNesting)

// A Type says which values a field takes. A nil *Type takes any.
type Type struct {
	Form    Form
	Choices []string // for StringForm: the texts allowed, if not all
	Kind    *Kind    // for AgentForm: the kind allowed, if not all
	Elem    *Type    // for ListForm and MapForm
	Members []Member // for RecordForm
}

// A Member is a named part of a record.
type Member struct {
	Name    string
	Type    *Type
	Default Value
}

// String describes t for a person.
func (t *Type) String() string {
	switch {
	case t == nil:
		return "any"
	case t.Choices != nil:
		return "one of " + strings.Join(t.Choices, ", ")
	case t.Kind != nil:
		return t.Kind.name
	case t.Elem != nil:
		return t.Form.String() + " of " + t.Elem.String()
	}
	return t.Form.String()
}

// Conform returns a copy of v as a value of type t, or says why it is not one.
// Nothing conforms as the type's first value: 0, false, "", the first choice,
// no agent, or an empty table.
func (t *Type) Conform(v Value) (Value, error) {
	if v.ref == nil {
		return t.first(), nil
	}
	return t.conform(v, 0)
}

func (t *Type) first() Value {
	switch {
	case t == nil || t.Form == NoForm || t.Form == AgentForm:
		return Value{}
	case t.Form == BoolForm:
		return Value{ref: false}
	case t.Form == NumberForm:
		return Number(0)
	case t.Choices != nil:
		return Value{ref: t.Choices[0]}
	case t.Form == StringForm:
		return Value{ref: ""}
	}
	return must(t.conform(Value{ref: NewList()}, 0))
}

func (t *Type) conform(v Value, depth int) (Value, error) {
	form, table := v.Form(), v.Table()
	switch {
	case depth > maxNesting:
		return Value{}, errTooDeep
	case t == nil || t.Form == NoForm:
		if table == nil {
			return v, nil
		} else if form == ListForm {
			return table.copyAs(&Table{form: ListForm, depth: depth})
		}
		return table.copyAs(&Table{form: MapForm, depth: depth})
	case t.Form == AgentForm && (form == NoForm || form == AgentForm):
		if a := v.Agent(); t.Kind == nil || !a.Alive() || a.Is(t.Kind) {
			return v, nil
		}
	case t.Form == StringForm && form == StringForm:
		if t.Choices == nil || slices.Contains(t.Choices, v.Text()) {
			return v, nil
		}
		return Value{}, fmt.Errorf("%s is not one of the choices%s", v.describe(), problem.Hint(v.Text(), t.Choices))
	case t.Form >= ListForm && table != nil:
		fresh := &Table{form: t.Form, typ: t, depth: depth, items: make([]Value, 0, len(t.Members))}
		for _, m := range t.Members {
			value, err := m.Type.Conform(m.Default)
			if err != nil {
				return Value{}, err
			}
			fresh.items = append(fresh.items, value)
		}
		return table.copyAs(fresh)
	case t.Form == form:
		return v, nil
	}
	return Value{}, fmt.Errorf("expected %s, not %s", t, v.describe())
}

// within says where in a table a fault lies.
func within(key Value, err error) error {
	if err == nil || errors.Is(err, errTooDeep) {
		return err
	}
	return fmt.Errorf("at %s: %w", key.describe(), err)
}
