package scenario

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/society"
	"github.com/folkwork/folkwork/terrain"
	"github.com/folkwork/folkwork/town"
)

// layTown makes a map to fit the scenario's sites, and returns nil if there is a fault.
func (b *builder) layTown(n yamlfile.Node, rules mapfile.Rules) (*terrain.Map, []site) {
	before, types := b.faults(), allTypes(rules)
	if !n.IsMap() && !n.Bool(true) {
		n.Fail("town is true, or a mapping such as {road: lane}")
	}
	var names []string
	for _, t := range types {
		names = append(names, t.Name)
	}
	typeOf := func(key, otherwise string) terrain.TypeID {
		if n.Get(key).Absent() && slices.Contains(names, key) {
			otherwise = key
		} else if !n.Get(key).Absent() {
			otherwise = choice(n.Get(key), names)
		}
		return terrain.TypeID(slices.Index(names, otherwise))
	}
	open := terrain.TypeID(slices.Index(names, rules.Default))
	ids := [...]terrain.TypeID{town.Open: open, town.Built: open,
		town.Road: typeOf("road", rules.Default), town.Water: typeOf("water", ""), town.Tree: typeOf("tree", "")}
	if types[ids[town.Road]].Cost[terrain.Ground] == 0 {
		n.Fail("nobody could walk on the town's roads, which are %s", names[ids[town.Road]])
	}
	seed := b.within(n.Get("seed"), 1, 0, 1<<53)
	sites, plots := b.wantedSites(n)
	if b.faults() > before || b.spec.Society != nil && b.spec.Society.Config == nil {
		return nil, nil
	}
	layout, err := once(b.files, fmt.Sprint("layout ", plots, seed), func() (*town.Layout, error) { return town.Lay(plots, uint64(seed)) })
	var m *terrain.Map
	if err == nil {
		m, err = b.newMap(layout.Size.X, layout.Size.Y, types)
	}
	if err != nil {
		n.Fail("%v", err)
		return nil, nil
	}
	for i, ground := range layout.Ground {
		m.Set(image.Pt(i%layout.Size.X, i/layout.Size.X), ids[ground])
	}
	for i, lot := range layout.Lots {
		sites[i].Area, sites[i].Door = lot.Area, lot.Door
	}
	return m, sites
}

// wantedSites lists what a town must have, with a plot for each.
func (b *builder) wantedSites(n yamlfile.Node) (sites []site, plots []town.Plot) {
	var places []society.Place
	homes := []int{0} // by district
	if source := b.spec.Society; source != nil && source.Shared != nil {
		places, homes = source.Shared.Society().Places(), householdsOf(source.Shared.Society())
	} else if source != nil && source.Config != nil {
		n.Fail("a town is laid out once for all runs, so its society needs a fixed seed, such as seed: params.town")
	}
	for _, k := range b.siteKinds() {
		use, size := b.useOf(k), b.plotSize(b.inherited(k, "size"))
		zone := town.Streets
		if given := b.inherited(k, "zone"); !given.Absent() {
			zone = town.Zone(oneOf(given, schema.Zones...))
		}
		add := func(name string, district int) {
			use.Name, use.District = name, district
			sites, plots = append(sites, site{kind: k, Use: use}), append(plots, town.Plot{Size: size, Ward: district, Zone: zone})
		}
		isFor := func(typ string) bool {
			return slices.ContainsFunc(oneOrMore(k.node.Get("for")), func(item yamlfile.Node) bool { return item.Text() == typ })
		}
		for _, place := range places {
			if isFor(place.Type) {
				add(place.Name, place.District)
			}
		}
		for district, wanted := range homes {
			count := b.whole(k.node.Get("count"), 0, 2000)
			if isFor(households) {
				count += wanted + wanted/8 + 1 // some stand empty, for households yet to be formed
			}
			for range count {
				add("", district)
			}
		}
	}
	if plots == nil && b.faults() == 0 {
		n.Fail("the town has nothing to lay out; give a kind under sites a count, or say what it is for")
	}
	return sites, plots
}

// householdsOf counts those of the society's own town, by district.
func householdsOf(s *society.Society) []int {
	counts, seen := []int{0}, map[int]bool{}
	for id := range s.Living() {
		p, _ := s.Person(id)
		for p.District >= len(counts) {
			counts = append(counts, 0)
		}
		if p.Local && !seen[words.Household(p)] {
			seen[words.Household(p)] = true
			counts[p.District]++
		}
	}
	return counts
}

func (b *builder) plotSize(n yamlfile.Node) image.Point {
	sides := oneOrMore(n)
	if len(sides) == 0 {
		return image.Pt(3, 2)
	} else if len(sides) > 2 {
		n.Fail("a size is one number, or [width, depth]")
	}
	side := func(n yamlfile.Node) int { return int(math.Round(b.within(n, 1, 1, 100))) }
	return image.Pt(side(sides[0]), side(sides[len(sides)-1]))
}
