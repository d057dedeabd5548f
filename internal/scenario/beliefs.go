package scenario

import (
	"slices"
	"strings"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/minds"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

func (b *builder) readBeliefs(n yamlfile.Node) {
	if n.Absent() {
		return
	}
	c := minds.Config{
		Kinds: b.animate(n.Get("kinds")), Subjects: b.animate(n.Get("subjects")),
		Within: b.within(n.Get("within"), 2, 0, terrain.MaxSide), Crowd: b.whole(n.Get("crowd"), 64, 1000),
	}
	var err error
	if c.Rules, err = b.beliefRules(n.Get("rules")); err != nil {
		b.problems.Add(err)
		return
	}
	if scan := n.Get("scan"); !scan.Absent() {
		c.Rules.Scan = int64(b.period(scan))
	}
	if c.Rules.Scan == 0 {
		for _, key := range []string{"subjects", "within", "crowd", "attitude", "f1"} {
			if !n.Get(key).Absent() {
				n.Get(key).Fail("%s needs scans; give the time between them, such as scan: 5m", key)
			}
		}
		if len(c.Rules.Interactions) > 0 {
			n.Fail("the rules read channels, which needs scans; give the time between them, such as scan: 5m")
		}
	} else if c.Place = b.spec.Place; b.root.Get("map").Absent() {
		n.Fail("scans need a map, and the scenario has none")
	}
	if c.Crowd < 2 {
		n.Get("crowd").Fail("a crowd has at least 2, or nobody in it could be in contact")
	}
	function := func(key string) words.Member { return words.Member{Name: n.Get(key).Text(), Place: n.Get(key).Place()} }
	b.spec.Beliefs = words.Beliefs{Attitude: function("attitude"), F1: function("f1"), F2: function("f2")}
	b.spec.Beliefs.Faculty, err = minds.Add(b.Model, c)
	blame(n, err)
}

// animate reads one kind or a list of them. The default is all but the objects.
func (b *builder) animate(n yamlfile.Node) (kinds []*sim.Kind) {
	if n.Absent() {
		return slices.DeleteFunc(slices.Clone(b.Model.Kinds()[1:]), func(k *sim.Kind) bool {
			return b.spec.Place != nil && b.spec.Place.Body(k).Object
		})
	}
	for _, item := range oneOrMore(n) {
		if k := b.kind(item, item.Text()); k != nil && !slices.Contains(kinds, k) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// beliefRules reads rules that are written out, built in, or in a file.
func (b *builder) beliefRules(n yamlfile.Node) (belief.Config, error) {
	if n.IsMap() {
		o := new(overlay)
		b.overlayNode(o, n)
		c, err := belief.ReadConfig(overlayName, strings.NewReader(strings.Join(o.lines, "\n")))
		return c, o.locate(err, n.Place()).Err()
	}
	presets, name := belief.Presets(), n.Text()
	for _, p := range b.Params {
		if value, isText := p.Value.(string); name == "params."+p.Name && isText && p.Type != Path {
			name = value
		}
	}
	if slices.Contains(presets, name) {
		return belief.Preset(name)
	} else if strings.ContainsAny(name, "./") {
		if found, ok := b.file(n); ok {
			file, err := b.files.Open(found)
			if err != nil {
				return belief.Config{}, err
			}
			defer file.Close()
			return belief.ReadConfig(found, file)
		}
	}
	return belief.Config{}, n.Place().Errorf("beliefs need rules: built-in ones, a YAML file, or the rules themselves%s", problem.Hint(name, presets))
}
