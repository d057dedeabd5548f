// Package rules compiles CD++'s rule language.
//
// The rules of a section become one graph, in which a repeated expression is a
// single node. The graph is evaluated for a batch of cells at a time: a value is
// an array with a lane for each cell, and a condition is two sets of lanes, the
// true and the unknown. Each node is computed only in the lanes that need it.
package rules

import (
	"maps"
	"slices"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
	"github.com/folkwork/folkwork/internal/problem"
)

// Limits on a rule set.
const (
	maxNodes   = 200_000
	maxRules   = 200_000
	maxNesting = 1000
)

// A Setting is what rules are compiled for.
type Setting struct {
	*source.Reader
	Space *cells.Space
	// Blind are declared neighbours that are always undefined.
	Blind     [][]int
	Tolerance float64
	// Strict warns of two rules that are true at once.
	Strict bool
	// Input allows portValue.
	Input bool
}

type rule struct {
	at          source.Word
	when, delay *node
	// steps are the expressions of the assignments and then of the outputs, in order.
	steps []step
}

// A step computes a value, and stores it in a variable, a port or neither.
type step struct {
	value          *node
	variable, port int
}

const nowhere = -1

type program struct {
	Setting
	graph
	section source.Word
	rules   []rule
	// random is set if some condition depends on a draw.
	random bool
	faults faults
}

// Compile returns the rules of a section, followed by those of the sections
// that its "else" leads to.
func Compile(setting Setting, sections source.Sections, name source.Word) (cells.Rule, error) {
	p := &program{Setting: setting, graph: graph{shared: map[signature]*node{}, tolerance: setting.Tolerance}}
	var chain []*source.Section
	for {
		section, err := sections.Find(name)
		if err != nil {
			return nil, err
		}
		if slices.Contains(chain, section) {
			return nil, name.Errorf("\"else\" leads back to [%s]", name)
		}
		chain = append(chain, section)
		if err := p.addSection(section, len(chain) > 1); err != nil {
			return nil, err
		}
		next := section.Words("else")
		if len(next) == 0 {
			break
		}
		if name = next[0]; !p.Input {
			p.Warn(name, "\"else\" is ignored, except in the rules of a portInTransition")
			break
		}
		if p.AsCDPP {
			p.Warn(name, "like CD++, this run drops the results of the rules in [%s]", name)
		}
	}
	p.section = chain[0].Name
	return &cells.BatchRule{New: func() func(*cells.Batch) error { return newEvaluator(p).run }}, nil
}

func (p *program) addSection(s *source.Section, chained bool) error {
	if s.Key("type") == nil { // a space may hold its own rules
		p.CheckKeys(s, "rule", "else")
	}
	if len(s.Words("rule")) == 0 {
		return s.Name.Errorf("the section [%s] has no rule", s.Name)
	}
	first := len(p.rules)
	if err := parse(p, s.Words("rule")); err != nil {
		return err
	}
	for _, r := range p.rules[first:] {
		p.random = p.random || r.when.random
		for i := range r.steps {
			if chained && p.AsCDPP {
				r.steps[i].port = nowhere
			}
		}
	}
	return nil
}

func fieldHint(name string, fields []cells.Field) string {
	var names []string
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return problem.Hint(name, names)
}

func wordHint(name string) string {
	known := slices.Concat(slices.Collect(maps.Keys(functions)), slices.Collect(maps.Keys(constants)), specialWords)
	slices.Sort(known)
	return problem.Hint(name, known)
}
