// Package pedigree lays out a family tree, for whoever draws it.
package pedigree

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/folkwork/folkwork/society"
)

// Sizes, in pixels.
const (
	BoxWidth, BoxHeight = 140, 54

	gap, rowGap = 20, 46
	stride      = BoxWidth + gap
	rowHeight   = BoxHeight + rowGap
	stackHeight = BoxHeight + 8
)

// A Tree has someone's grandparents, parents, siblings, partners, children and
// grandchildren. The first box is their own, at the origin.
type Tree struct {
	Boxes []Box
	// Lines run under the boxes.
	Lines  []Line
	Bounds image.Rectangle
}

// A Box is a person, and the top left corner of their place.
type Box struct {
	society.Person
	X, Y int
}

// Years says when the person has lived.
func (b Box) Years() string {
	switch {
	case b.LifeStage == "departed":
		return fmt.Sprintf("born %d, left %d", b.Born, b.Born+b.Age)
	case !b.Living:
		return fmt.Sprintf("%d–%d", b.Born, b.Born+b.Age)
	}
	return fmt.Sprintf("born %d, aged %d", b.Born, b.Age)
}

// A Line joins a couple, or leads down to a child. A couple's is dashed unless they
// married and stayed so.
type Line struct {
	Points [][2]int `json:"points"`
	Dashed bool     `json:"dashed,omitempty"`
}

// Of lays out someone's family.
func Of(s *society.Society, id society.ID) (Tree, error) {
	subject, known := s.Person(id)
	if !known {
		return Tree{}, fmt.Errorf("nobody has the id %d", id)
	}
	t := &tree{Society: s, subject: subject}
	left, right := t.drawPartners()
	t.drawForebears(t.drawSiblings(left, right))
	return t.Tree, nil
}

// A box is the top left corner of a person in the picture.
type box struct{ x, y int }

func (b box) middle() int { return b.x + BoxWidth/2 }

type tree struct {
	Tree
	*society.Society
	subject society.Person
}

func (t *tree) person(id society.ID) society.Person {
	p, _ := t.Person(id)
	return p
}

func (t *tree) draw(id society.ID, at box) box {
	t.Boxes = append(t.Boxes, Box{t.person(id), at.x, at.y})
	t.Bounds = t.Bounds.Union(image.Rect(at.x, at.y, at.x+BoxWidth, at.y+BoxHeight))
	return at
}

// join draws the line between a couple. It returns where their children's line
// starts: just inside b.
func (t *tree) join(a, b box, one, other society.ID) box {
	lasting := func(c society.Couple) bool { return c.Partner == other && c.Married && c.End != "divorce" }
	y := a.y + BoxHeight/2
	t.Lines = append(t.Lines, Line{[][2]int{{a.middle(), y}, {b.middle(), y}}, !slices.ContainsFunc(t.Couples(one), lasting)})
	if b.x < a.x {
		return box{b.x + BoxWidth + gap/2, y}
	}
	return box{b.x - gap/2, y}
}

// descend draws the line from a parent's point to a child. Each lane has a
// height of its own, so that two families' lines do not run together.
func (t *tree) descend(from, child box, lane int) {
	x, y := child.middle(), child.y-14-8*(lane%4)
	t.Lines = append(t.Lines, Line{Points: [][2]int{{from.x, from.y}, {from.x, y}, {x, y}, {x, child.y}}})
}

func beneath(b box) box { return box{b.middle(), b.y + BoxHeight} }

func otherParent(child society.Person, parent society.ID) society.ID {
	return child.Mother + child.Father - parent
}

// partnersOf returns the partners who matter to a tree: spouses, the parents of
// someone's children, and the present one.
func (t *tree) partnersOf(p society.Person) []society.ID {
	var partners []society.ID
	for _, id := range p.Children {
		partners = append(partners, otherParent(t.person(id), p.ID))
	}
	for _, c := range t.Couples(p.ID) {
		if c.Married || c.End == "" {
			partners = append(partners, c.Partner)
		}
	}
	var distinct []society.ID
	for _, id := range partners {
		if id != 0 && !slices.Contains(distinct, id) {
			distinct = append(distinct, id)
		}
	}
	return distinct
}

// drawPartners draws the subject at the origin with their partners and
// descendants. It returns how many boxes lie to the left and right of them.
func (t *tree) drawPartners() (left, right int) {
	self, partners := t.draw(t.subject.ID, box{}), t.partnersOf(t.subject)
	starts := map[society.ID]box{0: beneath(self)}
	for i, id := range partners {
		at := box{x: -stride}
		if i == 0 && len(partners) > 1 {
			left++
		} else {
			right++
			at.x = right * stride
		}
		starts[id] = t.join(self, t.draw(id, at), t.subject.ID, id)
	}
	var children []society.Person
	columns := 0
	for _, id := range t.subject.Children {
		child := t.person(id)
		children, columns = append(children, child), columns+1+min(len(t.partnersOf(child)), 1)
	}
	lane := func(p society.Person) int { return slices.Index(partners, otherParent(p, t.subject.ID)) + 1 }
	slices.SortStableFunc(children, func(a, b society.Person) int { return lane(a) - lane(b) })
	at := box{(right - left - columns + 1) * stride / 2, rowHeight}
	for _, child := range children {
		t.descend(starts[otherParent(child, t.subject.ID)], t.draw(child.ID, at), lane(child))
		at.x += stride * t.drawHousehold(child, at)
	}
	return left, right
}

// drawHousehold adds a child's latest partner beside them and all their own
// children in a stack below. It returns how many columns that takes.
func (t *tree) drawHousehold(p society.Person, at box) int {
	columns := 1
	if partners := t.partnersOf(p); len(partners) > 0 {
		partner := cmp.Or(p.Partner, partners[len(partners)-1])
		t.join(at, t.draw(partner, box{at.x + stride, at.y}), p.ID, partner)
		columns++
	}
	for i, id := range p.Children {
		child := t.draw(id, box{at.x + 24*(columns-1) + gap/2, at.y + BoxHeight + gap + i*stackHeight})
		x, y := child.x-gap/2, child.y+BoxHeight/2
		t.Lines = append(t.Lines, Line{Points: [][2]int{{x, at.y + BoxHeight/2}, {x, y}, {child.x, y}}})
	}
	return columns
}

// drawSiblings puts elder siblings to the left and younger to the right, and
// returns the boxes of that whole generation.
func (t *tree) drawSiblings(left, right int) map[society.ID]box {
	ids := slices.Concat(t.person(t.subject.Mother).Children, t.person(t.subject.Father).Children, []society.ID{t.subject.ID})
	slices.SortFunc(ids, func(a, b society.ID) int {
		return cmp.Or(t.person(a).Born-t.person(b).Born, int(a-b))
	})
	ids = slices.Compact(ids)
	row, self := map[society.ID]box{t.subject.ID: {}}, slices.Index(ids, t.subject.ID)
	for i, id := range ids {
		if i < self {
			row[id] = t.draw(id, box{x: (i - self - left) * stride})
		} else if i > self {
			row[id] = t.draw(id, box{x: (i - self + right) * stride})
		}
	}
	return row
}

func (t *tree) drawForebears(row map[society.ID]box) {
	mother, father := t.person(t.subject.Mother), t.person(t.subject.Father)
	both, hers, his := t.drawParents(t.subject, box{}, stride)
	for _, id := range slices.Concat(mother.Children, father.Children) {
		switch p := t.person(id); {
		case p.Mother == mother.ID && p.Father == father.ID:
			t.descend(both, row[id], 0)
		case p.Mother == mother.ID && mother.ID != 0:
			t.descend(beneath(hers), row[id], 1)
		default:
			t.descend(beneath(his), row[id], 2)
		}
	}
	for i, parent := range []society.Person{mother, father} {
		if at := []box{hers, his}[i]; parent.Mother != 0 || parent.Father != 0 {
			from, _, _ := t.drawParents(parent, at, stride/2)
			t.descend(from, at, 0)
		}
	}
}

// drawParents draws someone's parents above them, each a reach to one side. It
// returns where their children's line starts, and the parents' boxes.
func (t *tree) drawParents(p society.Person, at box, reach int) (from, mother, father box) {
	if p.Mother == 0 || p.Father == 0 {
		only := box{at.x, at.y - rowHeight}
		if id := p.Mother + p.Father; id != 0 {
			t.draw(id, only)
		}
		return beneath(only), only, only
	}
	mother, father = t.draw(p.Mother, box{at.x - reach, at.y - rowHeight}), t.draw(p.Father, box{at.x + reach, at.y - rowHeight})
	return box{at.middle(), t.join(mother, father, p.Mother, p.Father).y}, mother, father
}
