package scenario

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/sim"
)

// The types of param.
const (
	Number = "number"
	Whole  = "integer"
	Bool   = "bool"
	String = "string"
	Choice = "choice"
	Path   = "path"
)

// A Param is a value that users may set.
type Param struct {
	Name, Type, About string
	// Default and Value are a float64, a bool or a string.
	Default, Value any
	// Min and Max are infinite where there is no bound.
	Min, Max float64
	Choices  []string
}

func (b *builder) readParams() {
	var names []string
	for _, e := range named(b.root.Get("params")) {
		p := readParam(e)
		if given, ok := b.settings.Params[p.Name]; ok {
			if value, err := p.Accept(given); err != nil {
				b.problems.Add(e.Key.Place().Errorf("cannot set %s: %v", p.Name, err))
			} else {
				p.Value = value
			}
		}
		names, b.Params = append(names, p.Name), append(b.Params, p)
		b.spec.Params = append(b.spec.Params, words.Named{Name: p.Name, Value: sim.ValueOf(p.Value), Choices: p.Choices})
	}
	for _, name := range slices.Sorted(maps.Keys(b.settings.Params)) {
		if !slices.Contains(names, name) {
			b.problems.Add(problem.Place{File: b.files.Main}.Errorf("there is no param %q to set%s", name, problem.Hint(name, names)))
		}
	}
}

func readParam(e yamlfile.Entry) Param {
	p, initial := Param{Name: e.Name, Min: math.Inf(-1), Max: math.Inf(1)}, e.Value
	if n := e.Value; n.IsMap() {
		initial, p.About = n.Get("default"), n.Get("about").Text()
		p.Min, p.Max = n.Get("min").Number(p.Min), n.Get("max").Number(p.Max)
		if p.Choices = texts(n.Get("choices")); p.Choices != nil {
			p.Type = Choice
		}
		if !n.Get("type").Absent() {
			p.Type = choice(n.Get("type"), schema.ParamTypes)
		}
	} else if n.IsList() {
		p.Type, p.Choices = Choice, texts(n)
	}
	if p.Default = initial.Scalar(); p.Default == nil && len(p.Choices) > 0 {
		p.Default = p.Choices[0]
	} else if p.Default == nil && p.Type == Path {
		p.Default = ""
	} else if p.Type == String || p.Type == Choice || p.Type == Path {
		p.Default = initial.Text()
	}
	if p.Type == "" {
		switch p.Default.(type) {
		case bool:
			p.Type = Bool
		case string:
			if p.Type = String; isTime(initial.Text()) {
				p.Type = Number
			}
		default:
			p.Type = Number
		}
	}
	if p.Default == nil {
		e.Key.Fail("the param %s needs a default: a number, true or false, or text", p.Name)
		p.Default = 0.0
	} else if value, err := p.Accept(p.Default); err != nil {
		initial.Fail("the default of %s is wrong: %v", p.Name, err)
	} else {
		p.Default = value
	}
	p.Value = p.Default
	return p
}

func texts(n yamlfile.Node) (all []string) {
	for _, item := range n.Items() {
		all = append(all, item.Text())
	}
	return all
}

// Accept returns a value as p's type, or says why p cannot have it.
func (p Param) Accept(given any) (any, error) {
	text := fmt.Sprint(given)
	switch p.Type {
	case Number, Whole:
		return p.acceptNumber(strings.TrimSpace(text))
	case Bool:
		switch strings.ToLower(text) {
		case "true", "yes", "on", "1":
			return true, nil
		case "false", "no", "off", "0":
			return false, nil
		}
		return nil, fmt.Errorf("%q is not true or false", text)
	case Choice:
		if !slices.Contains(p.Choices, text) {
			return nil, fmt.Errorf("%q is not one of its choices%s", text, problem.Hint(text, p.Choices))
		}
	}
	return text, nil
}

func (p Param) acceptNumber(text string) (any, error) {
	x, err := strconv.ParseFloat(text, 64)
	if t, timeErr := sim.ParseTime(text); err != nil && timeErr == nil {
		x, err = t.Seconds(), nil
	}
	switch {
	case err != nil || math.IsNaN(x):
		return nil, fmt.Errorf("%q is not a number", text)
	case p.Type == Whole && x != math.Floor(x):
		return nil, fmt.Errorf("%s is not a whole number", text)
	case x < p.Min:
		return nil, fmt.Errorf("%s is below its minimum of %v", text, p.Min)
	case x > p.Max:
		return nil, fmt.Errorf("%s is above its maximum of %v", text, p.Max)
	}
	return x, nil
}
