package society

import (
	"slices"

	"github.com/folkwork/folkwork/society/internal/graph"
	"github.com/folkwork/folkwork/society/internal/spec"
)

// A Summary measures a society. A figure with nothing to measure is 0.
type Summary struct {
	Town     string `json:"town"`
	Preset   string `json:"preset"`
	Model    string `json:"model"`
	Seed     uint64 `json:"seed"`
	Year     int    `json:"year"`
	People   int    `json:"people"` // the living
	Wanted   int    `json:"wanted"` // by the configuration, or 0
	Local    int    `json:"local"`
	Dead     int    `json:"dead"`
	Departed int    `json:"departed"`

	// Women and Men count the living by age.
	Women     []int   `json:"women"`
	Men       []int   `json:"men"`
	Heritages []Share `json:"heritages"`
	Faiths    []Share `json:"faiths"`

	// Life expectancy at birth, and children for each woman, follow from the
	// deaths and births at each age in all the years that were simulated.
	LifeExpectancyWomen float64 `json:"life_expectancy_women"`
	LifeExpectancyMen   float64 `json:"life_expectancy_men"`
	Fertility           float64 `json:"fertility"`

	Marriages     int     `json:"marriages"`
	SpouseAgeGap  float64 `json:"spouse_age_gap"` // husband less wife
	Households    int     `json:"households"`
	HouseholdSize float64 `json:"household_size"`
	// HouseholdSizes counts the households of each size, from 0.
	HouseholdSizes []int `json:"household_sizes"`

	// Ties are of every kind, and Friendships are those outside the family.
	Ties        int     `json:"ties"`
	Friendships int     `json:"friendships"`
	MeanDegree  float64 `json:"mean_degree"`
	// Degrees counts the people with each number of ties, from 0.
	Degrees []int `json:"degrees"`
	// Clustering is the mean share of a person's pairs of ties that are tied too.
	Clustering    float64 `json:"clustering"`
	Assortativity float64 `json:"assortativity"` // of degree
	// MeanPath is the mean number of steps between people who are connected,
	// measured from a sample of them.
	MeanPath float64 `json:"mean_path"`
}

// Summary measures the society, in time that grows with its ties.
func (s *Society) Summary() Summary {
	sum := Summary{
		Town: s.Town(), Preset: s.spec.Preset, Model: s.spec.Rules.Model, Seed: s.seed, Year: s.year, People: s.alive, Wanted: s.spec.Rules.People,
		Women: []int{}, Men: []int{}, HouseholdSizes: []int{}, Degrees: []int{},
		Heritages: s.shares(spec.Heritage), Faiths: s.shares(spec.Faith),
		LifeExpectancyWomen: s.vitals.lifeExpectancy(female), LifeExpectancyMen: s.vitals.lifeExpectancy(male),
	}
	for age, births := range s.vitals.births {
		sum.Fertility += ratio(births, s.vitals.lived[female][age])
	}
	gaps, wives := 0, 0
	for _, p := range s.people[1:] {
		if sum.Dead, sum.Departed = sum.Dead+count(p.state == dead), sum.Departed+count(p.state == departed); !p.living() {
			continue
		}
		sum.Local += count(p.local())
		tally([...]*[]int{female: &sum.Women, male: &sum.Men}[p.sex], s.age(p))
		if members := s.household(p); s.spec.Rules.Homes.Households && !slices.ContainsFunc(members, func(q *record) bool { return q.id < p.id }) {
			sum.Households++
			tally(&sum.HouseholdSizes, len(members))
		}
		if u := &s.unions[p.union]; u.a == p.id && u.wed != ongoing {
			if sum.Marriages++; s.people[u.b].sex != p.sex {
				gaps, wives = gaps+int(p.born-s.people[u.b].born), wives+1
			}
		}
	}
	sum.SpouseAgeGap = ratio(gaps, wives)
	if sum.Households > 0 {
		sum.HouseholdSize = ratio(s.alive, sum.Households)
	}
	s.measureNetwork(&sum)
	return sum
}

func tally(counts *[]int, i int) {
	*counts = append(*counts, make([]int, max(i+1-len(*counts), 0))...)
	(*counts)[i]++
}

func (s *Society) measureNetwork(sum *Summary) {
	index, n := make([]int32, len(s.people)), int32(0)
	for p := range s.inAnyDistrict {
		index[p.id], n = n, n+1
	}
	sum.Ties = s.TieCount()
	g := graph.New(s.alive, sum.Ties)
	var kin []Tie
	var neighbours []int32
	for p := range s.inAnyDistrict {
		kin, neighbours = s.familyTies(kin[:0], p), neighbours[:0]
		for _, t := range kin {
			neighbours = append(neighbours, index[t.Other])
		}
		for _, t := range p.ties {
			neighbours = append(neighbours, index[t.other])
		}
		g.Add(neighbours)
		sum.Friendships += len(p.ties)
		tally(&sum.Degrees, len(neighbours))
	}
	sum.Friendships /= 2
	sum.MeanDegree = ratio(2*sum.Ties, s.alive)
	sum.Clustering, sum.Assortativity = g.Clustering(), g.Assortativity()
	sum.MeanPath = g.MeanPath(max(2, 20_000_000/(sum.Ties+100_000)/4))
}

// lifeExpectancy builds a life table from the deaths seen. It is 0 unless every
// age was seen up to the one that hardly anyone reaches.
func (v *vitals) lifeExpectancy(sex int) float64 {
	years, alive := 0.0, 1.0
	for age, lived := range v.lived[sex] {
		if lived == 0 {
			break
		}
		dying := float64(alive * ratio(v.died[sex][age], lived))
		years, alive = years+alive-float64(dying/2), alive-dying
	}
	return years * float64(count(alive < 0.05))
}
