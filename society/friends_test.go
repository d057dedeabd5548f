package society

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/folkwork/folkwork/chance"
)

// The sampler must give each pair the chance that the formula does, and give the
// number of ties the distribution that trying every pair does.
func TestSamplerMatchesAllPairs(t *testing.T) {
	const size, rounds = 9, 20_000
	group := make([]*record, size)
	for i := range group {
		group[i] = &record{id: ID(i), axes: [4]uint8{uint8(i % 3)}}
	}
	formula := func(p *record, rho float64) float64 { return min(rho*(0.5*float64(p.axes[0])/2+0.75)/size, 1) }
	for _, c := range []struct{ rho, lasting float64 }{{0.1, 1}, {0.9, 1}, {3, 0.4}, {8, 1}} {
		r := chance.New(7)
		var pairs [size][size]float64
		var direct, naive [size * size]float64
		for range rounds {
			made, tried := 0, 0
			drawFriends(&r, group, group, c.rho, c.lasting, func(p, q *record) { pairs[p.id][q.id]++; made++ })
			for _, p := range group {
				for _, q := range group {
					tried += count(p != q && r.Chance(formula(p, c.rho)) && r.Chance(c.lasting))
				}
			}
			direct[made]++
			naive[tried]++
		}
		var perPair, totals chiSquare
		for i, p := range group {
			for j := range group {
				if chance := formula(p, c.rho) * c.lasting * float64(count(i != j)); chance > 0 && chance < 1 {
					perPair.add(pairs[i][j]-rounds*chance, rounds*chance*(1-chance))
				} else if pairs[i][j] != rounds*chance {
					t.Errorf("%+v: %d chose %d %v times", c, i, j, pairs[i][j])
				}
			}
		}
		for n := range direct {
			if direct[n]+naive[n] >= 20 {
				totals.add(direct[n]-naive[n], direct[n]+naive[n])
			}
		}
		if perPair.p() < 0.001 || totals.p() < 0.001 {
			t.Errorf("%+v: p is %.2g for the pairs and %.2g for the totals", c, perPair.p(), totals.p())
		}
	}
}

type chiSquare struct{ sum, terms float64 }

func (c *chiSquare) add(difference, variance float64) {
	c.sum, c.terms = c.sum+difference*difference/variance, c.terms+1
}
func (c *chiSquare) p() float64 { return distuv.ChiSquared{K: c.terms}.Survival(c.sum) }

// This twin lists every pair in every group of every year, as the thesis does.
func TestFriendshipsAccumulateOverSharedGroups(t *testing.T) {
	const rho = 0.15
	s := generate(t, 4, "modern", "people=500", "history=30", "friends={rho: 0.15, fade: 0, faith: 0, introductions: 0}")
	strangers := map[[2]ID]float64{} // the chance that no draw joined a pair
	for year := s.year - 120; year <= s.year; year++ {
		for at, members := range s.Members(year) {
			kind := s.Place(at).Kind
			for _, id := range members {
				p := s.people[id]
				if at < s.firstPlace() || year-int(p.born) < 4 {
					continue
				}
				grown := func(q *record) bool {
					return kind == "workplace" || kind != "school" && kind != "college" && year-int(q.born) >= 18
				}
				var group []*record
				for _, other := range members {
					if q := s.people[other]; year-int(q.born) >= 4 && grown(p) == grown(q) && (grown(p) || abs(int(p.born-q.born)) <= 1) {
						group = append(group, q)
					}
				}
				for _, q := range group {
					if p != q && p.living() && q.living() && !family(p, q) {
						strangers[[2]ID{min(id, q.id), max(id, q.id)}] += math.Log1p(-rho * p.kappa() / float64(len(group)))
					}
				}
			}
		}
	}
	// Pairs are binned by their chance, so the test sees the accumulation itself.
	var bins [10]struct{ difference, variance float64 }
	made := 0
	for pair, logChance := range strangers {
		chance, friends := -math.Expm1(logChance), count(s.people[pair[0]].tieTo(pair[1]) != nil)
		bin := &bins[int(math.Sqrt(chance)*9.999)]
		bin.difference, bin.variance, made = bin.difference+float64(friends)-chance, bin.variance+chance*(1-chance), made+friends
	}
	var fit chiSquare
	for _, bin := range bins {
		if bin.variance > 5 {
			fit.add(bin.difference, bin.variance)
		}
	}
	if all := s.Summary().Friendships; made != all || fit.terms < 5 || fit.p() < 0.001 {
		t.Errorf("%d of %d friendships are in shared groups, and p is %.2g over %v bins", made, all, fit.p(), fit.terms)
	}
}

func TestFriendshipsFadeAtTheirRate(t *testing.T) {
	s := generateFrom(t, must(readConfig(`
people: 1000
history: 5
changes:
  - when: {from: 2026}
    set: {hold_size: false, friends: {rho: 0, introductions: 0}, deaths: {scale: 0}, couples: {seek: {18: 0}}}
`)), Options{})
	before := s.Summary().Friendships
	advance(t, s, 7)
	near(t, "the share left after 7 years", ratio(s.Summary().Friendships, before), math.Pow(0.9, 7), 0.06)
}

func TestExtravertsHaveMoreFriends(t *testing.T) {
	s := generate(t, 1, "modern", "people=2000", "history=10")
	degree := func(query string) float64 {
		ids, total := must(s.Find(query)), 0
		for _, id := range ids {
			total += len(s.people[id].ties)
		}
		return ratio(total, len(ids))
	}
	if more := degree("extraversion = 1") / degree("extraversion = 0"); more < 1.2 {
		t.Errorf("extraverts have %.2f times as many friends", more)
	}
}

func TestSimilarityFollowsTheFormula(t *testing.T) {
	p := &record{interests: [7]uint8{100, 50}, weights: [7]uint8{3, 4}}
	q := &record{interests: [7]uint8{0, 50, 99}, weights: [7]uint8{1, 1, 1, 1, 1, 1, 1}}
	near(t, "similarity", similarity(p, q), 1-math.Sqrt(9.0/25), 1e-12)
	near(t, "similarity to oneself", similarity(q, q), 1, 0)
}
