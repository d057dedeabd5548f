package cdpp

import (
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp/internal/rules"
	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
)

// A ruleUse is a section of rules, used for inputs or not.
type ruleUse struct {
	section string
	input   bool
}

func (l *loader) rules(s *space, name source.Word, forInput bool) (rule cells.Rule, err error) {
	use := ruleUse{name.Text, forInput}
	if s.compiled[use] == nil {
		s.compiled[use], err = rules.Compile(rules.Setting{
			Reader: l.Reader, Space: &s.Space, Blind: s.blind,
			Tolerance: l.design.Tolerance, Strict: l.options.Strict, Input: forInput,
		}, l.sections, name)
	}
	return s.compiled[use], err
}

func (l *loader) readLocalRules(s *space) (err error) {
	if name, ok := l.single(s.section, "localtransition"); ok {
		s.Rule, err = l.rules(s, name, false)
	} else if s.section.Key("zone") == nil {
		err = s.missing("a localTransition")
	}
	return err
}

// readZones reads each "RULES { (a,b)..(c,d) (e,f) }".
func (l *loader) readZones(s *space) error {
	words := source.Groups(splitZones(s.section.Words("zone")))
	for len(words) > 0 {
		end := slices.IndexFunc(words, func(w source.Word) bool { return w.Text == "}" })
		if end < 2 || words[1].Text != "{" {
			return words[0].Errorf("write a zone as RULES { (0,0)..(1,2) (3,4) }")
		}
		rule, err := l.rules(s, words[0], false)
		if err != nil {
			return err
		}
		for boxes := words[2:end]; len(boxes) > 0; boxes = boxes[1:] {
			from := boxes[0]
			if len(boxes) > 2 && boxes[1].Text == ".." {
				boxes = boxes[2:]
			}
			if err := l.addZone(s, from, boxes[0], rule); err != nil {
				return err
			}
		}
		words = words[end+1:]
	}
	return nil
}

// splitZones makes each brace and each ".." a word of its own, and drops the
// commas between cells.
func splitZones(words []source.Word) []source.Word {
	var parts []source.Word
	add := func(w source.Word) {
		if w.Text != "" && (w.Text != "," || len(parts) == 0 || !strings.HasSuffix(parts[len(parts)-1].Text, ")")) {
			parts = append(parts, w)
		}
	}
	for _, w := range words {
		start := 0
		for i := 0; i < len(w.Text); i++ {
			from := i
			if strings.HasPrefix(w.Text[i:], "..") {
				i++
			} else if c := w.Text[i]; c != '{' && c != '}' && (c != ',' || i == 0 || w.Text[i-1] != ')') {
				continue
			}
			add(w.Slice(start, from))
			add(w.Slice(from, i+1))
			start = i + 1
		}
		add(w.From(start))
	}
	return parts
}

// addZone adds the part of a box that is inside the space.
func (l *loader) addZone(s *space, first, last source.Word, rule cells.Rule) error {
	var corners [2][]int
	for i, w := range []source.Word{first, last} {
		coords, after, err := s.coords(nil, w)
		if err != nil {
			return err
		}
		if after.Text != "" {
			l.Slip(after, "ignores it", "%q follows a cell without a space or \"..\"", after)
		}
		if _, inside := s.Index(coords...); !inside {
			l.Slip(w, "leaves out what is outside", "%s", s.outside(coords))
		}
		corners[i] = coords
	}
	z := cells.Zone{Rule: rule}
	for i, size := range s.Size {
		from, to := max(min(corners[0][i], corners[1][i]), 0), min(max(corners[0][i], corners[1][i]), size-1)
		if from > to {
			return nil
		}
		z.From, z.To = append(z.From, from), append(z.To, to)
	}
	s.Zones = append(s.Zones, z)
	return nil
}

func (l *loader) readInputRules(s *space) error {
	list, err := pairs(s.section, "portintransition", "PORT@"+s.Name+"(0,0) RULES")
	if err != nil {
		return err
	}
	for _, words := range list {
		port, owner, ok := words[0].Cut("@")
		if !ok {
			return words[0].Errorf("expected a port and a cell, such as in@%s(0,0), but found %q", s.Name, words[0])
		}
		cell, err := s.cell(owner)
		if err != nil {
			return err
		}
		rule, err := l.rules(s, words[1], true)
		if err != nil {
			return err
		}
		s.inputRules[cells.End{Space: s.Name, Cell: cell, Port: port.Text}] = rule
	}
	return nil
}

// inputRule returns what a cell does when a value arrives at one of its ports.
func (l *loader) inputRule(s *space, to cells.End) cells.Rule {
	if rule := s.inputRules[to]; rule != nil {
		return rule
	}
	delay := s.defaultDelay
	if !s.Inertial || !l.AsCDPP {
		return cells.RuleFunc(func(c cells.Cell) error {
			v, _ := c.Input(to.Port)
			c.Output(0, v, delay)
			return nil
		})
	}
	// CD++ 4.1 files the value away where nothing reads it, and restarts the
	// timer if it differs from the one filed before.
	name := "last input at " + to.Port
	if s.Variable(name) < 0 {
		l.Warn(s.section.Name, "like CD++, this run loses what arrives at the port %q, which is inertial and has no portInTransition", to.Port)
		s.Variables = append(s.Variables, cells.Field{Name: name, Default: math.NaN()})
	}
	last := s.Variable(name)
	return cells.RuleFunc(func(c cells.Cell) error {
		if v, _ := c.Input(to.Port); !c.Equal(c.Variable(last), v) {
			c.SetVariable(last, v)
			c.Resend(delay)
		}
		return nil
	})
}
