package spec

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/yamlfile"
)

// A Term is a test of one trait, such as "athleticism >= 0.5".
type Term struct {
	Trait     int
	low, high float64  // a number must lie between these,
	texts     []string // or a text be one of these,
	not       bool     // unless this turns the answer round
}

// Holds reports whether a value of the term's trait passes the test.
func (t *Term) Holds(v Value) bool {
	if t.texts != nil {
		return slices.Contains(t.texts, v.Text) != t.not
	}
	return (v.Number >= t.low && v.Number <= t.high) != t.not
}

// shorthands are the words that stand for whole terms. Someone halfway along an
// axis of personality shows both of its sides.
func shorthands() map[string]string {
	return map[string]string{
		"extravert": "extraversion >= 0.5", "introvert": "extraversion <= 0.5",
		"intuitive": "intuition >= 0.5", "sensing": "intuition <= 0.5",
		"feeling": "feeling >= 0.5", "thinking": "feeling <= 0.5",
		"judging": "judging >= 0.5", "perceiving": "judging <= 0.5",
		"female": "sex = female", "male": "sex = male",
		"single": "marital_status = single", "courting": "marital_status = courting", "married": "marital_status = married",
		"child": "life_stage = child", "student": "life_stage = student", "unemployed": "life_stage = unemployed",
		"working": "life_stage = working", "retired": "life_stage = retired",
		"religious": "religious = 1", "local": "local = 1",
	}
}

// ParseTerms reads terms with commas between them. An empty text has none.
func (s *Spec) ParseTerms(text string) ([]Term, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	var terms []Term
	for part := range strings.SplitSeq(text, ",") {
		t, err := s.parseTerm(part)
		if strings.TrimSpace(part) == "" {
			return nil, errors.New("there is a comma with no test beside it")
		} else if err != nil && (strings.Contains(part, " and ") || strings.Contains(part, " or ")) {
			return nil, fmt.Errorf("%w; write a comma for \"and\", and | between choices for \"or\"", err)
		} else if err != nil {
			return nil, err
		}
		terms = append(terms, t)
	}
	return terms, nil
}

func (s *Spec) parseTerm(text string) (Term, error) {
	text, not := strings.CutPrefix(strings.TrimSpace(text), "not ")
	if text = strings.TrimSpace(text); !strings.ContainsAny(text, "<>=!") {
		long, ok := shorthands()[text]
		if !ok {
			return Term{}, s.unknownWord(text)
		}
		text = long
	}
	at := strings.IndexAny(text, "<>=!")
	op := text[at : at+1]
	if strings.HasPrefix(text[at+1:], "=") {
		op += "="
	}
	index, err := s.Trait(strings.TrimSpace(text[:at]))
	if err != nil {
		return Term{}, err
	}
	trait, operand := &s.Traits[index], text[at+len(op):]
	t := Term{Trait: index, low: math.Inf(-1), high: math.Inf(1), not: not != (op == "!=")}
	equality := op == "=" || op == "==" || op == "!="
	if op == "!" || !trait.Numeric && !equality {
		return Term{}, fmt.Errorf("%s cannot be compared with %s", trait.Name, op)
	}
	if !trait.Numeric && strings.ContainsAny(operand, "<>=") && strings.Contains(operand, " and ") {
		return Term{}, fmt.Errorf("%q is more than one test", text)
	}
	if !trait.Numeric {
		for label := range strings.SplitSeq(operand, "|") {
			v, err := trait.parse(label)
			if err != nil {
				return Term{}, err
			}
			t.texts = append(t.texts, v.Text)
		}
		return t, nil
	}
	v, err := trait.parse(operand)
	switch op {
	case "<":
		t.high = math.Nextafter(v.Number, t.low)
	case "<=":
		t.high = v.Number
	case ">":
		t.low = math.Nextafter(v.Number, t.high)
	case ">=":
		t.low = v.Number
	default:
		t.low, t.high = v.Number, v.Number
	}
	return t, err
}

func (s *Spec) unknownWord(word string) error {
	for _, t := range s.Traits {
		if t.Name == word {
			return fmt.Errorf("%s needs something to compare it with, as in \"%s = …\"", word, word)
		} else if slices.Contains(t.Labels, word) {
			return fmt.Errorf("unknown trait %q; did you mean \"%s = %s\"?", word, t.Name, word)
		}
	}
	return fmt.Errorf("unknown trait %q%s", word, problem.Hint(word, append(slices.Sorted(maps.Keys(shorthands())), s.traitNames()...)))
}

func (c *compiler) readTerms(n yamlfile.Node) []Term {
	var all []Term
	for _, item := range items(n) {
		terms, err := c.ParseTerms(item.Text())
		if err != nil {
			item.Fail("%v", err)
		}
		if all = append(all, terms...); len(all) > 32 {
			item.Fail("a list may hold at most 32 traits")
			return nil
		}
	}
	return all
}

// Allows reports whether a value of one trait agrees with all the terms.
func (s *Spec) Allows(terms []Term, trait int, v Value) bool {
	for _, t := range terms {
		if t.Trait == trait && !t.Holds(v) {
			return false
		}
		if trait == Faith && t.Trait == Religious && !t.Holds(s.Religious(slices.Index(s.Faiths.Names, v.Text))) {
			return false
		}
	}
	return true
}

// Religious is 1 for a faith that has temples, and otherwise 0.
func (s *Spec) Religious(faith int) Value {
	if s.Faiths.Temples[faith] >= 0 {
		return Value{Number: 1}
	}
	return Value{}
}

// Witness returns a value of a trait that people can have and that agrees with
// all the terms, if there is one.
func (s *Spec) Witness(terms []Term, trait int) (Value, bool) {
	t := &s.Traits[trait]
	var candidates []Value
	for i, label := range t.Labels {
		if t.Weights == nil || t.Weights[i] > 0 {
			candidates = append(candidates, Value{Text: label})
		}
	}
	if !t.Numeric && t.Labels == nil {
		return Value{}, true
	}
	// If any number passes, then so does one at or just beside a bound.
	bounds := t.Range
	switch trait {
	case Intelligence:
		bounds = s.Rules.Nature.Intelligence
	case Athleticism:
		bounds = s.Rules.Nature.Athleticism
	}
	edges := []float64{bounds.Low, bounds.High}
	for _, term := range terms {
		edges = append(edges, term.low, term.high)
	}
	for _, x := range edges {
		step := 1e-9
		if t.Step > 0 {
			step, x = t.Step, float64(math.Round(x/t.Step)*t.Step)
		}
		for _, near := range []float64{x, x - step, x + step} {
			if t.Numeric && near >= bounds.Low && near <= bounds.High {
				candidates = append(candidates, Value{Number: near})
			}
		}
	}
	i := slices.IndexFunc(candidates, func(v Value) bool { return s.Allows(terms, trait, v) })
	if i < 0 {
		return Value{}, false
	}
	return candidates[i], true
}

// Root returns the trait that must be changed to change the term's answer.
func (t *Term) Root() int {
	if t.Trait == Religious {
		return Faith
	}
	return t.Trait
}
