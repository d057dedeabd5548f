package census

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/society"
)

// Sizes in a family tree, in pixels.
const (
	boxWidth, boxHeight = 140, 54
	gap, rowGap, margin = 20, 46, 24
	stride              = boxWidth + gap
	rowHeight           = boxHeight + rowGap
	stackHeight         = boxHeight + 8
	titleHeight         = 36
)

// A box is the top left corner of a person in the picture.
type box struct{ x, y int }

func (b box) middle() int { return b.x + boxWidth/2 }

type tree struct {
	*society.Society
	subject      society.Person
	lines, boxes strings.Builder
	min, max     box
}

// WriteTree draws someone's family as SVG: grandparents, parents, siblings,
// partners, children and grandchildren.
func WriteTree(w io.Writer, s *society.Society, id society.ID) error {
	subject, known := s.Person(id)
	if !known {
		return fmt.Errorf("nobody has the id %d", id)
	}
	t := &tree{Society: s, subject: subject}
	left, right := t.drawPartners()
	t.drawForebears(t.drawSiblings(left, right))
	title := fmt.Sprintf("The family of %s in %d", subject.Name, s.Year())
	x, y := t.min.x-margin, t.min.y-margin-titleHeight
	width := max(t.max.x+boxWidth+margin-x, 2*margin+10*len(title))
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" role="img">
<title>%s</title>
<rect width="%[1]d" height="%[2]d" fill="#fff"/>
<text x="%[4]d" y="%[5]d" font-size="17" fill="#222">%[3]s</text>
<g transform="translate(%[6]d %[7]d)">
<g fill="none" stroke="#778" stroke-width="1.5">
%[8]s</g>
<g text-anchor="middle">
%[9]s</g>
</g>
</svg>
`, width, t.max.y+boxHeight+margin-y, escape(title), margin, margin+12, -x, -y, &t.lines, &t.boxes)
	return err
}

func (t *tree) draw(id society.ID, at box) box {
	p := describe(t.Society, id)
	t.min, t.max = box{min(t.min.x, at.x), min(t.min.y, at.y)}, box{max(t.max.x, at.x), max(t.max.y, at.y)}
	fill, stroke, width, corner := "#dcebf7", "#99a", 1, 2
	if p.Sex == "female" {
		fill, corner = "#fbe8d3", 14
	}
	years := fmt.Sprintf("born %d, aged %d", p.Born, p.Age)
	if !p.Living {
		fill, years = "#ececec", fmt.Sprintf("%d–%d", p.Born, p.Born+p.Age)
	}
	if p.State == "departed" {
		years = fmt.Sprintf("born %d, left %d", p.Born, p.Born+p.Age)
	}
	if id == t.subject.ID {
		stroke, width = "#222", 3
	}
	fmt.Fprintf(&t.boxes, `<g><title>%s (%d)</title><rect x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s" stroke="%s" stroke-width="%d"/>`,
		escape(p.Name), id, at.x, at.y, boxWidth, boxHeight, corner, fill, stroke, width)
	for i, line := range []string{p.Name, years, p.Career} {
		size, colour := 10, "#556"
		if i == 0 {
			size, colour = 12, "#111"
		}
		fmt.Fprintf(&t.boxes, `<text x="%d" y="%d" font-size="%d" fill="%s">%s</text>`, at.middle(), at.y+18+14*i, size, colour, escape(shorten(line)))
	}
	t.boxes.WriteString("</g>\n")
	return at
}

func shorten(text string) string {
	const fits = 21
	if runes := []rune(text); len(runes) > fits {
		return string(runes[:fits-1]) + "…"
	}
	return text
}

// join draws the line between a couple, which is dashed unless they married and
// stayed so. It returns where their children's line starts: just inside b.
func (t *tree) join(a, b box, one, other society.ID) box {
	dashes := ` stroke-dasharray="4 3"`
	if slices.ContainsFunc(t.Couples(one), func(c society.Couple) bool { return c.Partner == other && c.Married && c.End != "divorce" }) {
		dashes = ""
	}
	fmt.Fprintf(&t.lines, `<path d="M%d %dH%d"%s/>`+"\n", a.middle(), a.y+boxHeight/2, b.middle(), dashes)
	if b.x < a.x {
		return box{b.x + boxWidth + gap/2, a.y + boxHeight/2}
	}
	return box{b.x - gap/2, a.y + boxHeight/2}
}

// descend draws the line from a parent's point to a child. Each lane has a
// height of its own, so that two families' lines do not run together.
func (t *tree) descend(from, child box, lane int) {
	fmt.Fprintf(&t.lines, `<path d="M%d %dV%dH%dV%d"/>`+"\n", from.x, from.y, child.y-14-8*(lane%4), child.middle(), child.y)
}

func beneath(b box) box { return box{b.middle(), b.y + boxHeight} }

func otherParent(child society.Person, parent society.ID) society.ID {
	return child.Mother + child.Father - parent
}

// partnersOf returns the partners who matter to a tree: spouses, the parents of
// someone's children, and the present one.
func (t *tree) partnersOf(p society.Person) []society.ID {
	var partners []society.ID
	for _, id := range p.Children {
		partners = append(partners, otherParent(describe(t.Society, id), p.ID))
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
		child := describe(t.Society, id)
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
		child := t.draw(id, box{at.x + 24*(columns-1) + gap/2, at.y + boxHeight + gap + i*stackHeight})
		fmt.Fprintf(&t.lines, `<path d="M%d %dV%dH%d"/>`+"\n", child.x-gap/2, at.y+boxHeight/2, child.y+boxHeight/2, child.x)
	}
	return columns
}

// drawSiblings puts elder siblings to the left and younger to the right, and
// returns the boxes of that whole generation.
func (t *tree) drawSiblings(left, right int) map[society.ID]box {
	ids := slices.Concat(describe(t.Society, t.subject.Mother).Children, describe(t.Society, t.subject.Father).Children, []society.ID{t.subject.ID})
	slices.SortFunc(ids, func(a, b society.ID) int {
		return cmp.Or(describe(t.Society, a).Born-describe(t.Society, b).Born, int(a-b))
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
	mother, father := describe(t.Society, t.subject.Mother), describe(t.Society, t.subject.Father)
	both, hers, his := t.drawParents(t.subject, box{}, stride)
	for _, id := range slices.Concat(mother.Children, father.Children) {
		switch p := describe(t.Society, id); {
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
