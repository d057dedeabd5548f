package contacts

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/textfile"
)

// A Network is what a mind has learnt from a log, by the log's end.
type Network struct {
	Log    *Log
	Mind   *belief.Mind
	Layers []string
}

// An edge is a belief as it is written out.
type edge struct {
	layer, source, target string
	strength              float64
	*belief.Sighting
}

// edges visits every belief, by layer and then by ids.
func (n Network) edges(visit func(edge)) {
	names, ranks := n.Log.People.names, make([]int, n.Log.People.Len())
	for rank, p := range n.Log.People.ordered() {
		ranks[p] = rank
	}
	for layer, name := range n.Layers {
		beliefs := n.Beliefs(belief.Layer(layer))
		slices.SortFunc(beliefs, func(a, b belief.Belief) int { return cmp.Or(ranks[a.From]-ranks[b.From], ranks[a.To]-ranks[b.To]) })
		for _, b := range beliefs {
			visit(edge{name, names[b.From], names[b.To], b.Strength, n.Mind.Evidence(n.Log.Last, b.Tie).Seen})
		}
	}
}

// Beliefs returns a layer without the observer's own ties, as it is no one in the log.
func (n Network) Beliefs(layer belief.Layer) []belief.Belief {
	return slices.DeleteFunc(n.Mind.Beliefs(n.Log.Last, layer), func(b belief.Belief) bool { return b.From == Outsider })
}

func seconds(t int64) float64 { return float64(t) / belief.Second }

// WriteCSV writes a row for each directed edge.
func (n Network) WriteCSV(to io.Writer) error {
	w := textfile.NewWriter(to)
	w.Row("source", "target", "layer", "strength", "updates", "first", "last", "type")
	n.edges(func(e edge) {
		w.Text(e.source)
		w.Text(e.target)
		w.Text(e.layer)
		w.Number(e.strength)
		w.Int(int64(e.Updates))
		w.Number(seconds(e.First))
		w.Number(seconds(e.Last))
		w.Text(e.Type)
		w.EndRow()
	})
	return w.Flush()
}

// WriteGraphML writes one directed graph, in which each edge names its layer. It leaves
// errors to w, which must keep the first as a [bufio.Writer] does.
func (n Network) WriteGraphML(w io.Writer) error {
	fmt.Fprint(w, xml.Header+`<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`+"\n")
	keys := [][2]string{{"layer", "string"}, {"weight", "double"}, {"updates", "int"}, {"first", "double"}, {"last", "double"}, {"type", "string"}}
	for _, key := range keys {
		fmt.Fprintf(w, `<key id="%s" for="edge" attr.name="%[1]s" attr.type="%s"/>`+"\n", key[0], key[1])
	}
	fmt.Fprintln(w, `<graph edgedefault="directed">`)
	for _, p := range n.Log.People.ordered() {
		fmt.Fprintf(w, `<node id="%s"/>`+"\n", textfile.XML(n.Log.People.names[p]))
	}
	n.edges(func(e edge) {
		fmt.Fprintf(w, `<edge source="%s" target="%s">`, textfile.XML(e.source), textfile.XML(e.target))
		for i, value := range []any{textfile.XML(e.layer), e.strength, e.Updates, seconds(e.First), seconds(e.Last), textfile.XML(e.Type)} {
			fmt.Fprintf(w, `<data key="%s">%v</data>`, keys[i][0], value)
		}
		fmt.Fprintln(w, "</edge>")
	})
	_, err := fmt.Fprintln(w, "</graph>\n</graphml>")
	return err
}
