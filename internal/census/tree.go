package census

import (
	"fmt"
	"io"
	"strings"

	"github.com/folkwork/folkwork/internal/pedigree"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/society"
)

// Sizes in a family tree, in pixels.
const (
	boxWidth, boxHeight = pedigree.BoxWidth, pedigree.BoxHeight
	margin, titleHeight = 24, 36
)

// WriteTree draws someone's family as SVG: grandparents, parents, siblings,
// partners, children and grandchildren.
func WriteTree(w io.Writer, s *society.Society, id society.ID) error {
	t, err := pedigree.Of(s, id)
	if err != nil {
		return err
	}
	var lines, boxes strings.Builder
	for _, line := range t.Lines {
		drawLine(&lines, line)
	}
	for _, box := range t.Boxes {
		drawBox(&boxes, box, box.ID == id)
	}
	title := fmt.Sprintf("The family of %s in %d", t.Boxes[0].Name, s.Year())
	x, y := t.Bounds.Min.X-margin, t.Bounds.Min.Y-margin-titleHeight
	width := max(t.Bounds.Max.X+margin-x, 2*margin+10*len(title))
	_, err = fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" role="img">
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
`, width, t.Bounds.Max.Y+margin-y, textfile.XML(title), margin, margin+12, -x, -y, &lines, &boxes)
	return err
}

func drawLine(w io.Writer, line pedigree.Line) {
	var points []string
	for _, p := range line.Points {
		points = append(points, fmt.Sprint(p[0], p[1]))
	}
	dashes := ""
	if line.Dashed {
		dashes = ` stroke-dasharray="4 3"`
	}
	fmt.Fprintf(w, `<path d="M%s"%s/>`+"\n", strings.Join(points, "L"), dashes)
}

func drawBox(w io.Writer, b pedigree.Box, subject bool) {
	fill, stroke, width, corner := "#dcebf7", "#99a", 1, 2
	if b.Sex == "female" {
		fill, corner = "#fbe8d3", 14
	}
	if !b.Living {
		fill = "#ececec"
	}
	if subject {
		stroke, width = "#222", 3
	}
	fmt.Fprintf(w, `<g><title>%s (%d)</title><rect x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s" stroke="%s" stroke-width="%d"/>`,
		textfile.XML(b.Name), b.ID, b.X, b.Y, boxWidth, boxHeight, corner, fill, stroke, width)
	for i, line := range []string{b.Name, b.Years(), b.Career} {
		size, colour := 10, "#556"
		if i == 0 {
			size, colour = 12, "#111"
		}
		fmt.Fprintf(w, `<text x="%d" y="%d" font-size="%d" fill="%s">%s</text>`, b.X+boxWidth/2, b.Y+18+14*i, size, colour, textfile.XML(shorten(line)))
	}
	fmt.Fprintln(w, "</g>")
}

func shorten(text string) string {
	const fits = 21
	if runes := []rune(text); len(runes) > fits {
		return string(runes[:fits-1]) + "…"
	}
	return text
}
