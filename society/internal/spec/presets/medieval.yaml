# A village of the middle ages as a game would have it: many births, many early
# deaths, trades that run in families, and nobody far from anybody.
people: 300
year: 1325
history: 80
growth: 0.003
town: Ashby
towns: [Thornmarket, Kingsferry, Coldwell, Saltby]

founders: {single_share: 0.35, married: 0.95, local: 1, age: "uniform(17, 75)"}
ages: {adult: 16, retire: 68}

deaths:
  women: {0: 0.16, 1: 0.05, 5: 0.012, 12: 0.006, 20: 0.012, 40: 0.016, 50: 0.024, 60: 0.045, 70: 0.1, 80: 0.22, 95: 0.6}
  men: {0: 0.18, 1: 0.05, 5: 0.012, 12: 0.006, 20: 0.01, 40: 0.018, 50: 0.028, 60: 0.05, 70: 0.11, 80: 0.23, 95: 0.6}

births:
  rates: {18: 70, 20: 170, 25: 230, 30: 210, 35: 160, 40: 70, 45: 8, 47: 0}
  scale: 0.95
  children: normal(7, 2)
  outside_marriage: 0.04
  oldest: 46

couples:
  seek: {18: 0.35, 22: 0.5, 35: 0.3, 45: 0.12, 60: 0.02}
  age_gap: normal(4.5, 3.5)
  break_up: 0.1
  cohabit: 0
  marry: 0.65
  divorce: 0
  same_sex: 0
  outsiders: 0.12
  take_name: 1
  income_band: 400

work: {hire: 0.95, job_loss: 0.01, search_away: 0.3, search_home: 1, follow_parent: 12}
homes: {neighbourhood: 60, leave: 0.015, move: 0.004, share: 0.3}
leisure: {join: 0.25, leave: 0.04}
friends: {rho: 0.2, faith: 0, fade: 0.08, introductions: 0.3, school_years: 2}

changes:
  - when: {model: genesis, people_below: wanted, people_above: 39}
    set: &fruitful
      births: {rates: {18: 400, 40: 120, 45: 0}}
      deaths: {scale: 0.7}
  - when: {model: genesis, people_below: 400, people_above: 39}
    set: *fruitful

heritages:
  Valefolk: {weight: 80, same: 0.4}
  Hillfolk: {weight: 14, same: 0.4}
  Marshfolk: {weight: 6, same: 0.4}

faiths:
  Church: {weight: 90, ardency: 65, temple: Church, names: [St Aldith's Church, St Wystan's Church], serves: 800}
  Old Ways: {weight: 10, ardency: 45}

interests: {heritage: 1, faith: 1, sport: 1, music: 1, tales: 1, ale: 1, beasts: 1}

schools:
  School: {ages: [7, 12], names: [the parish school], serves: 1000}

colleges:
  Abbey: {names: [the abbey], serves: 10000}

workplaces:
  Fields: {names: [the north fields, the south fields, the long acre], serves: 120}
  Pasture: {names: [the high pasture], serves: 400}
  Woods: {names: [the woods], serves: 600}
  Mill: {names: [the mill], serves: 600}
  Smithy: {names: [the smithy], serves: 500}
  Bakehouse: {names: [the bakehouse], serves: 500}
  Inn: {names: [the inn], serves: 500}
  Workshop: {names: [the workshop], serves: 400}
  Weaving Shed: {names: [the weaving shed], serves: 400}
  Market: {names: [the market], serves: 1000}
  Watch House: {names: [the watch house], serves: 1000}
  Manor: {names: [the manor], serves: 1500}
  Vestry: {names: [the vestry], serves: 800}
  Schoolhouse: {names: [the schoolhouse], serves: 1000}
  Herb Garden: {names: [the herb garden], serves: 1000}

careers:
  farmer: {openings: 0.27, at: Fields, income: "normal(480, 120, min=150)", suits: [sensing]}
  shepherd: {openings: 0.05, at: Pasture, income: "normal(400, 80, min=150)", suits: [introvert, interest_beasts > 55]}
  woodcutter: {openings: 0.03, at: Woods, income: "normal(420, 80, min=150)", suits: [introvert], requires: [athleticism >= 0.45]}
  hunter: {openings: 0.013, at: Woods, income: "normal(500, 150, min=150)", suits: [perceiving, interest_beasts > 50], requires: [athleticism >= 0.5]}
  miller: {openings: 0.01, at: Mill, income: "normal(1100, 200, min=400)", suits: [thinking, judging]}
  smith: {openings: 0.013, at: Smithy, income: "normal(1000, 200, min=400)", suits: [sensing, thinking], requires: [athleticism >= 0.5]}
  baker: {openings: 0.016, at: Bakehouse, income: "normal(750, 120, min=300)", suits: [judging]}
  brewer: {openings: 0.013, at: Inn, income: "normal(650, 120, min=250)", suits: [interest_ale > 55]}
  innkeeper: {openings: 0.006, at: Inn, income: "normal(1000, 250, min=400)", suits: [extravert, feeling, interest_tales > 50]}
  carpenter: {openings: 0.023, at: Workshop, income: "normal(850, 150, min=300)", suits: [sensing, judging]}
  cobbler: {openings: 0.01, at: Workshop, income: "normal(650, 120, min=250)", suits: [introvert]}
  weaver: {openings: 0.06, at: Weaving Shed, income: "normal(550, 120, min=200)", suits: [introvert, judging, female]}
  merchant: {openings: 0.016, at: Market, income: "lognormal(median=1500, sigma=0.5)", suits: [extravert, thinking], requires: [intelligence >= 0.45]}
  watchman: {openings: 0.013, at: Watch House, income: "normal(600, 80, min=300)", suits: [judging, male], requires: [athleticism >= 0.5]}
  servant: {openings: 0.05, at: [Manor, Inn], income: "normal(260, 50, min=100)", suits: [feeling]}
  reeve: {openings: 0.003, at: Manor, income: "normal(1800, 300, min=800)", suits: [extravert, judging], requires: [intelligence >= 0.5]}
  healer: {openings: 0.006, at: Herb Garden, income: "normal(550, 150, min=150)", suits: [feeling, intuitive, female], requires: [intelligence >= 0.5]}
  teacher: {openings: 0.005, at: Schoolhouse, college: Abbey, years: 5, income: "normal(700, 100, min=300)", suits: [feeling, interest_tales > 55], requires: [intelligence >= 0.55]}
  priest: {openings: 0.005, at: Vestry, college: Abbey, years: 8, income: "normal(1100, 150, min=500)", suits: [feeling, interest_faith > 65], requires: [religious, male, single]}

clubs:
  Alehouse Bench: {names: [the alehouse bench], serves: 200, suits: [extravert, interest_ale > 50], requires: [age >= 16]}
  Archers: {names: [the archers], serves: 400, suits: [male, athleticism > 0.55], requires: [age >= 12, age <= 60, athleticism >= 0.4]}
  Choir: {names: [the choir], serves: 500, suits: [feeling, interest_music > 60], requires: [age >= 8, religious, interest_music >= 40]}
  Spinning Circle: {names: [the spinning circle], serves: 200, suits: [feeling, interest_tales > 50], requires: [age >= 12, female]}
  Dancers: {names: [the dancers], serves: 400, suits: [extravert, single, interest_music > 50], requires: [age >= 13, age <= 40]}
  Dice Table: {names: [the dice table], serves: 400, suits: [perceiving, thinking], requires: [age >= 16]}
  Elders' Moot: {names: [the elders' moot], serves: 600, suits: [judging, intelligence > 0.5], requires: [age >= 50]}

names:
  female: [Ada, Agatha, Agnes, Aldith, Alice, Amice, Annis, Avice, Beatrice, Cecily, Christian, Clarice, Denise, Edith, Eleanor,
           Ellen, Emma, Estrild, Eva, Felice, Godith, Gunnild, Hawise, Helewise, Ida, Idony, Isabel, Isolde, Joan, Juliana,
           Katherine, Lettice, Lucy, Mabel, Margery, Marion, Maud, Millicent, Muriel, Olive, Parnel, Rose, Sabina, Sarah,
           Sibyl, Tiffany, Wymark]
  male: [Adam, Alan, Aldous, Ambrose, Arnold, Baldwin, Bartholomew, Bennet, Colin, Edmund, Edric, Ellis, Eustace, Fulk,
         Geoffrey, Gervase, Gilbert, Giles, Godwin, Hamo, Henry, Hugh, Ivo, John, Jordan, Lambert, Lawrence, Martin, Miles,
         Nicholas, Odo, Osbert, Piers, Ralph, Reynold, Richard, Robin, Roger, Simon, Stephen, Theobald, Thomas, Walter,
         Warin, Wat, William, Wystan]
  family:
    syllables:
      - [Ash, Barley, Black, Broad, Cold, Crow, Fair, Fern, Fox, Green, Hart, Haw, Hazel, Long, Marsh, Nether, Oak, Red,
         Rush, Stone, Thorn, Under, White, Winter]
      - [bridge, brook, combe, croft, dale, field, ford, gate, hill, ley, mead, well, wood]
  streets:
    syllables:
      - [Brook, Church, Cross, Ditch, Goose, Hay, Mill, Nettle, Pound, Sheep, Tanner, Well]
      - [" End", " Lane", " Green", " Row", " Side"]
