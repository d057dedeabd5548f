# The society of the thesis that this package grew from, with everything that
# goes beyond it switched off. The thesis gives few of its settings; the rest are
# calibrated to the sizes, ties and local share that it reports.
model: dyadic
year: 2015
history: 5
growth: 0
keep_dead: false
hold_size: false

founders:
  couples: 30
  single_share: 0.33
  married: 1
  local: 0.34
  age: normal(45, 15, min=20, max=90)
  grown_children: true

nature: {interest_weight: 1, heredity: 0}

deaths:
  by: lifespan
  lifespan: normal(80, variance=4, min=65, max=95)

births:
  by: plans
  scale: 1
  chance: 0.58
  children: normal(2, variance=1.4, min=1, max=5)
  twins: 0
  girls: 0.5
  outside_marriage: 0

couples:
  seek: {18: 0.4, 45: 0.2, 65: 0.05}
  age_gap: uniform(-5, 5)
  cohabit: 0
  marry: 0.35
  divorce: 0
  remarry: false
  same_sex: 0
  outsiders: 0

work: {hire: 0.6, job_loss: 0.1, search_away: 0.8, search_home: 0.56, follow_parent: 0}
homes: {households: false, neighbourhood: 0, leave: 1, move: 0, share: 0}
friends: {rho: 0.25, faith: 1, school_years: 1, fade: 0, introductions: 0}

schools:
  Elementary School: {ages: [4, 17], serves: 2000}
