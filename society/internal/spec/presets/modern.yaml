# A town of today. Its rates of birth and death are those of the United States
# around 2020. Every other preset, and every configuration, starts from here.
model: mixed
people: 1000
year: 2025
history: 60
growth: 0.011
district: 5000
keep_dead: true
hold_size: true
town: Fairhaven
towns: [Port Ellis, Redfield, Lakemont, Granby Falls, New Carrow, Westmere]

founders:
  couples: 0
  singles: 0
  single_share: 0.4
  married: 0.85
  local: 0.93
  age: uniform(19, 95)
  grown_children: false

ages: {friends: 4, adult: 18, retire: 65}

nature:
  intelligence: normal(0.5, 0.17)
  athleticism: normal(0.5, 0.2)
  interest: normal(50, 22)
  interest_weight: uniform(0.4, 1.6)
  heredity: 0.5

deaths:
  by: table
  scale: 1
  lifespan: normal(80, 10)
  women: {0: 0.00504, 1: 0.0003, 10: 0.00009, 20: 0.0004, 30: 0.00081, 40: 0.00141, 50: 0.00296,
          60: 0.00689, 70: 0.01448, 80: 0.04004, 90: 0.12759, 100: 0.33, 115: 0.7}
  men: {0: 0.00608, 1: 0.0004, 10: 0.0001, 20: 0.00108, 30: 0.00179, 40: 0.00257, 50: 0.00487,
        60: 0.01145, 70: 0.0223, 80: 0.05493, 90: 0.16025, 100: 0.38, 115: 0.7}

births:
  by: rates
  rates: {15: 0, 18: 34.5, 20: 60.3, 25: 90.9, 30: 95.9, 35: 52.9, 40: 11.8, 45: 0.9, 50: 0}
  scale: 1.03
  chance: 0.8
  children: normal(2, variance=1.4, min=1, max=5)
  timing: normal(5, 2.5, min=0, max=10)
  twins: 0.016
  girls: 0.488
  outside_marriage: 0.35
  youngest: 18
  oldest: 49
  oldest_father: 70

couples:
  youngest: 18
  seek: {18: 0.09, 24: 0.2, 35: 0.16, 45: 0.07, 60: 0.025, 75: 0.005}
  age_gap: normal(2.6, 3.6)
  accept: 0.9
  break_up: 0.2
  cohabit: 0.2
  marry: 0.17
  divorce: 0.014
  remarry: true
  same_sex: 0.03
  outsiders: 0.1
  take_name: 0.75
  income_band: 30000
  kin_years: 110

work: {hire: 0.8, job_loss: 0.06, search_away: 0.12, search_home: 0.9, follow_parent: 2}
homes: {households: true, neighbourhood: 150, leave: 0.07, move: 0.025, share: 0.25}
leisure: {join: 0.3, leave: 0.1}
friends: {rho: 0.3, faith: 0.4, school_years: 1, fade: 0.1, introductions: 0.6}

changes:
  # A few founders must not die out by bad luck.
  - when: {model: genesis, people_below: wanted}
    set: &fruitful
      hold_size: false
      births: {by: rates, scale: 1, rates: {18: 260, 40: 80, 45: 0}}
      couples: {seek: {18: 0.7, 45: 0.1}, marry: 0.6, divorce: 0, outsiders: 0}
  - when: {model: genesis, people_below: 400}
    set: *fruitful
  - when: {model: genesis, people_below: 40}
    set:
      births: {rates: {18: 600, 40: 200, 48: 0}}
      deaths: {by: table, scale: 1, women: {0: 0, 60: 0.01, 90: 0.2}, men: {0: 0, 60: 0.01, 90: 0.2}}
      couples: {seek: {18: 1}, accept: 1, break_up: 0, marry: 1, same_sex: 0}
      work: {search_away: 0}

heritages:
  Northern: 46
  Southern: 21
  Eastern: 14
  Western: 12
  Islander: 7

faiths:
  Protestant: {weight: 40, ardency: 55, temple: Church, serves: 500}
  Catholic: {weight: 21, ardency: 55, temple: Catholic Church, serves: 900}
  Jewish: {weight: 3, ardency: 60, temple: Synagogue, serves: 5000}
  Muslim: {weight: 3, ardency: 70, temple: Mosque, serves: 5000}
  Buddhist: {weight: 2, ardency: 50, temple: Buddhist Centre, serves: 5000}
  Hindu: {weight: 2, ardency: 60, temple: Hindu Temple, serves: 5000}
  none: {weight: 29, ardency: 10}

interests: {heritage: 1, faith: 1, sport: 1, music: 1, books: 1, food: 1, travel: 1}

schools:
  Primary School: {ages: [5, 10], serves: 1500}
  High School: {ages: [11, 17], serves: 2500}

colleges:
  College: {serves: 5000}
  University: {serves: 5000}

workplaces:
  Hospital: {serves: 2500}
  Surgery: {serves: 800}
  Schools Trust: {serves: 1000}
  Town Hall: {serves: 2500}
  Police Station: {serves: 3000}
  Fire Station: {serves: 4000}
  Works: {serves: 600}
  Warehouse: {serves: 900}
  Builders: {serves: 400}
  Garage: {serves: 900}
  Market: {serves: 300}
  Diner: {serves: 300}
  Bank: {serves: 800}
  Law Office: {serves: 1200}
  Software: {serves: 700}
  Studio: {serves: 900}
  Care Home: {serves: 900}
  Farm: {serves: 900}
  Parish Office: {serves: 3000}

careers:
  shop assistant: {openings: 0.07, at: Market, income: "normal(31000, 5000, min=18000)", suits: [extravert, sensing]}
  cook: {openings: 0.025, at: [Diner, Care Home], income: "normal(34000, 6000, min=18000)", suits: [sensing, interest_food > 55]}
  server: {openings: 0.035, at: Diner, income: "normal(29000, 5000, min=16000)", suits: [extravert, feeling]}
  machinist: {openings: 0.055, at: Works, income: "normal(45000, 8000, min=22000)", suits: [sensing, judging]}
  driver: {openings: 0.04, at: [Warehouse, Market], income: "normal(44000, 8000, min=22000)", suits: [introvert, sensing]}
  builder: {openings: 0.04, at: Builders, income: "normal(50000, 10000, min=24000)", suits: [sensing], requires: [athleticism >= 0.35]}
  cleaner: {openings: 0.025, at: [Hospital, Town Hall, Schools Trust], income: "normal(29000, 4000, min=16000)", suits: [introvert, judging]}
  carer: {openings: 0.035, at: Care Home, income: "normal(31000, 4000, min=18000)", suits: [feeling]}
  farmer: {openings: 0.012, at: Farm, income: "normal(42000, 12000, min=15000)", suits: [introvert, athleticism > 0.5]}
  clerk: {openings: 0.06, at: [Town Hall, Bank, Law Office, Works], income: "normal(41000, 6000, min=22000)", suits: [judging, sensing]}
  musician: {openings: 0.005, at: Studio, income: "lognormal(median=32000, sigma=0.6)", suits: [intuitive, perceiving], requires: [interest_music >= 60]}
  mechanic: {openings: 0.015, at: Garage, college: College, years: 2, income: "normal(49000, 8000, min=24000)", suits: [thinking, sensing]}
  electrician: {openings: 0.012, at: [Builders, Works], college: College, years: 2, income: "normal(60000, 9000, min=28000)", suits: [thinking]}
  police officer: {openings: 0.008, at: Police Station, college: College, years: 1, income: "normal(68000, 9000, min=35000)", suits: [judging, extravert], requires: [athleticism >= 0.5]}
  firefighter: {openings: 0.004, at: Fire Station, college: College, years: 1, income: "normal(57000, 8000, min=30000)", suits: [sensing], requires: [athleticism >= 0.6]}
  designer: {openings: 0.012, at: [Studio, Software], college: College, years: 3, income: "normal(60000, 14000, min=25000)", suits: [intuitive, feeling, perceiving]}
  nurse: {openings: 0.028, at: [Hospital, Surgery, Care Home], college: University, years: 3, income: "normal(78000, 11000, min=40000)", suits: [feeling, judging]}
  teacher: {openings: 0.035, at: Schools Trust, college: University, years: 4, income: "normal(61000, 9000, min=32000)", suits: [extravert, feeling, interest_books > 50]}
  accountant: {openings: 0.018, at: [Bank, Town Hall], college: University, years: 4, income: "normal(79000, 15000, min=38000)", suits: [introvert, thinking, judging]}
  manager: {openings: 0.035, at: [Works, Market, Bank, Warehouse], college: University, years: 4, income: "lognormal(median=95000, sigma=0.35)", suits: [extravert, judging]}
  engineer: {openings: 0.015, at: [Works, Builders], college: University, years: 4, income: "normal(98000, 17000, min=45000)", suits: [thinking, intuitive], requires: [intelligence >= 0.5]}
  programmer: {openings: 0.02, at: [Software, Bank], college: University, years: 4, income: "lognormal(median=105000, sigma=0.3)", suits: [introvert, thinking], requires: [intelligence >= 0.45]}
  journalist: {openings: 0.003, at: Studio, college: University, years: 3, income: "normal(55000, 13000, min=24000)", suits: [extravert, intuitive, interest_books > 60]}
  minister: {openings: 0.002, at: Parish Office, college: University, years: 4, income: "normal(50000, 8000, min=24000)", suits: [feeling, interest_faith > 60], requires: [religious]}
  lawyer: {openings: 0.007, at: [Law Office, Town Hall], college: University, years: 7, income: "lognormal(median=130000, sigma=0.4)", suits: [thinking, judging], requires: [intelligence >= 0.55]}
  doctor: {openings: 0.006, at: [Hospital, Surgery], college: University, years: 8, income: "lognormal(median=210000, sigma=0.3)", suits: [judging, feeling], requires: [intelligence >= 0.65]}

clubs:
  Football Club: {serves: 400, suits: [extravert, athleticism > 0.6], requires: [age >= 6, age <= 45, athleticism >= 0.35]}
  Running Club: {serves: 500, suits: [judging, athleticism > 0.6], requires: [age >= 14, age <= 75, athleticism >= 0.4]}
  Gym: {serves: 600, suits: [athleticism > 0.5, age < 50], requires: [age >= 16, age <= 80]}
  Choir: {serves: 400, suits: [feeling, interest_music > 60], requires: [age >= 8, interest_music >= 40]}
  Book Club: {serves: 300, suits: [introvert, intuitive], requires: [age >= 18, interest_books >= 50]}
  Chess Club: {serves: 600, suits: [introvert, thinking, intelligence > 0.6], requires: [age >= 8, intelligence >= 0.45]}
  Players: {serves: 500, suits: [extravert, intuitive, perceiving], requires: [age >= 10]}
  Supper Club: {serves: 300, suits: [extravert, interest_food > 60], requires: [age >= 21, interest_food >= 45]}
  Ramblers: {serves: 400, suits: [sensing, interest_travel > 55, age > 40], requires: [age >= 18, age <= 85]}
  Scouts: {serves: 500, suits: [sensing, extravert], requires: [age >= 6, age <= 16]}
  Card Circle: {serves: 300, suits: [thinking, retired], requires: [age >= 55]}
  Quiz Team: {serves: 250, suits: [extravert, intelligence > 0.5], requires: [age >= 21]}

names:
  female: [Abigail, Ada, Aisha, Alice, Amara, Amy, Ana, Anita, Beatrice, Bella, Camila, Carmen, Carol, Chloe, Claire, Daisy,
           Dana, Diane, Elena, Eliza, Emily, Emma, Erin, Esther, Eva, Farah, Fiona, Frances, Grace, Hana, Hazel, Helen, Imani,
           Ines, Iris, Jade, Jane, Joan, Julia, Karen, Kate, Laura, Leah, Leila, Lily, Linda, Lucia, Maria, Martha, Maya, Mei,
           Mia, Nadia, Naomi, Nina, Nora, Olivia, Paula, Priya, Rachel, Rosa, Ruby, Ruth, Sara, Sofia, Susan, Tara, Tess,
           Vera, Wendy, Yuki, Zoe]
  male: [Aaron, Adam, Alan, Ali, Andre, Arjun, Arthur, Ben, Bruno, Caleb, Carl, Carlos, Colin, Daniel, David, Dennis, Diego,
         Edward, Eli, Eric, Ethan, Felix, Frank, George, Glen, Hassan, Henry, Hugo, Ian, Isaac, Ivan, Jack, James, Joel, Jonah,
         Jorge, Joseph, Keith, Kenji, Kofi, Leo, Lewis, Liam, Louis, Luke, Marcus, Mark, Martin, Mateo, Miles, Nathan, Neil,
         Noah, Omar, Oscar, Owen, Patrick, Paul, Peter, Ravi, Ray, Robert, Samuel, Sean, Simon, Theo, Thomas, Tony, Victor,
         Walter, Wei, Yusuf]
  family:
    syllables:
      - [Ab, Ald, Ash, Bar, Bel, Black, Brad, Brent, Cal, Car, Clay, Col, Cran, Dal, Den, Dun, El, Em, Fair, Far, Fen, Gar,
         Gil, Gran, Hal, Har, Hol, Ken, Kings, Lang, Lin, Mar, Mel, Mil, Mor, New, Nor, Oak, Pem, Pres, Rad, Ram, Red, Rock,
         Sal, Shel, Stan, Tal, Thorn, Up, Wal, War, West, Whit, Win]
      - [by, combe, cott, den, field, ford, ham, hurst, ley, low, man, more, ridge, son, ston, ton, well, wick, wood, worth]
  streets:
    syllables:
      - [Alder, Bay, Beacon, Birch, Bridge, Canal, Castle, Cedar, Cherry, Elm, Ferry, Forest, Harbour, Hazel, Heron, Holly,
         Lake, Laurel, Linden, Maple, Meadow, Mill, Orchard, Pine, Quarry, River, Rowan, Spring, Station, Union, Vine, Willow]
      - [" Park", " Hill", " Street", " Road", " Green", " Square", " Lane", " Heights", " Cross", " Row"]
