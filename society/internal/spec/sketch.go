package spec

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Given is a trait that the user has settled.
type Given struct {
	Trait int
	Value Value
}

// A Sketch is what the user has said of one person.
type Sketch []Given

// Get returns the value given for a trait.
func (k Sketch) Get(trait int) (Value, bool) {
	for _, g := range k {
		if g.Trait == trait {
			return g.Value, true
		}
	}
	return Value{}, false
}

// Give adds one trait to a sketch.
func (s *Spec) Give(k Sketch, name, text string) (Sketch, error) {
	index, err := s.Trait(name)
	if err != nil {
		return k, err
	}
	t := &s.Traits[index]
	if t.Derived {
		return k, fmt.Errorf("%s follows from the rest of a life, so it cannot be given", name)
	}
	if !isLine(text) {
		return k, fmt.Errorf("%s must be one line of text, at most %d bytes long", name, maxText)
	}
	if long, short := map[string]string{"f": "female", "m": "male"}[strings.ToLower(text)]; short && index == Sex {
		text = long
	}
	v, err := t.parse(text)
	if err == nil {
		err = t.Check(v)
	}
	if err != nil {
		return k, err
	}
	added := Sketch{{index, v}}
	if cut := strings.LastIndexByte(v.Text, ' '); index == Name && cut < 0 {
		added = Sketch{{GivenName, v}}
	} else if index == Name {
		added = Sketch{{GivenName, Value{Text: strings.TrimSpace(v.Text[:cut])}}, {FamilyName, Value{Text: v.Text[cut+1:]}}}
	}
	for _, g := range added {
		if _, twice := k.Get(g.Trait); twice {
			return k, fmt.Errorf("%s is given twice", s.Traits[g.Trait].Name)
		}
	}
	return append(k, added...), nil
}

// isLine reports whether text is fit to be a name.
func isLine(text string) bool {
	return len(text) <= maxText && utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// Career returns the career given in a sketch, or nil.
func (s *Spec) Career(k Sketch) *Career {
	v, ok := k.Get(CareerName)
	if !ok {
		return nil
	}
	return &s.Careers[slices.Index(s.Traits[CareerName].Labels, v.Text)]
}

// CheckSketch returns an error if a sketch's traits bar it from its career, or
// from marriage.
func (s *Spec) CheckSketch(k Sketch, married bool) error {
	if age, ok := k.Get(Age); ok && married && int(age.Number) < s.Rules.Couples.Youngest {
		return fmt.Errorf("nobody marries at %d: couples.youngest is %d", int(age.Number), s.Rules.Couples.Youngest)
	}
	career := s.Career(k)
	if career == nil {
		return nil
	}
	if married && career.Celibate {
		return fmt.Errorf("the career %q is only for the single", career.Name)
	}
	for _, g := range k {
		if !s.Allows(career.Requires, g.Trait, g.Value) {
			return fmt.Errorf("this person's %s is not what the career %q requires", s.Traits[g.Trait].Name, career.Name)
		}
	}
	return nil
}

// CheckSameTown returns an error if two people who share a home are given
// different towns.
func CheckSameTown(a, b Sketch) error {
	hers, given := a.Get(Town)
	if his, alsoGiven := b.Get(Town); given && alsoGiven && hers != his {
		return fmt.Errorf("people who share a home cannot live in both %s and %s", hers.Text, his.Text)
	}
	return nil
}
