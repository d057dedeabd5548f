format: 1
name: Village
about: A generated medieval village works, gossips and trades, and meets wolves and fire.
script: village.lua
params:
  people: {default: 300, type: integer, min: 20, max: 100000}
  days: {default: 7, min: 0, about: "how long the run lasts, from dawn on a Monday"}
  town: {default: 1, type: integer, min: 0, about: "which people and streets; the seed decides what befalls them"}
  map: {default: "", type: path, about: "a Tiled or LDtk map that marks the sites, in place of a generated town"}
  watchmen: {default: 2, type: integer, min: 0, max: 1000, about: "how many in each parish walk the streets at night"}
  fires: {default: 1, type: integer, min: 0, max: 20, about: "homes that catch fire each week"}
  wolves: {default: 4, type: integer, min: 0, max: 12, about: "in each pack"}
  source: {choices: [extravert, introvert, nobody], about: "who starts a rumour on the first day"}
  years: {default: 0, min: 0, max: 50, about: "that pass each night; fractions add up"}
until: params.days * 86400
data:
  goods: {file: goods.csv, key: career, columns: {lot: string, pence: number}}
  phrases: phrases.json

society:
  preset: medieval
  people: params.people
  seed: params.town
  district: 350   # a large town is many parishes, each with its own church and trades

map:
  file: params.map
  town: {seed: params.town}
  default: grass
  types:
    grass: {cost: 1.5}
    road: {cost: 1}
    square: {cost: 1}
    meadow: {cost: 1.5}
    crops: {cost: 2.5}
    herbs: {cost: 2.5}
    forest: {cost: 2}
    thatch: &solid {cost: {}, opaque: true}
    shingle: *solid
    slate: *solid
    flames: *solid
    ruin: *solid
cells:
  fire: {file: fire.ma, scale: 60, tiles: {2: flames, 3: ruin}}
senses:
  smell: {fade: 1.4, range: 10}
  sound: {through: 0.4, speech: true, range: 16}

sites:
  site: {fields: {name: string}}
  building: {extend: site, tile: shingle, fields: {blaze: blaze, ruined: bool}}
  house: {extend: building, for: households, tile: thatch, size: [3, 2], fields: {name: {default: an empty cottage}}}
  temple: {extend: building, for: Church, hosts: [Vestry, Abbey, Choir], tile: slate, size: [9, 5], zone: centre}
  inn: {extend: building, for: Inn, hosts: [Alehouse Bench, Dice Table], size: [7, 5], zone: centre}
  school: {extend: building, for: School, hosts: Schoolhouse, size: [6, 4], zone: centre}
  manor: {extend: building, for: Manor, hosts: "Elders' Moot", tile: slate, size: [6, 5]}
  workshop: {extend: building, for: [Smithy, Bakehouse, Workshop, Weaving Shed, Mill, Watch House], hosts: Spinning Circle, size: [4, 3]}
  green: {extend: site, count: 1, hosts: [Archers, Dancers], tile: meadow, size: [8, 6], zone: centre, fields: {name: {default: the green}}}
  garden: {extend: site, for: Herb Garden, tile: herbs, size: [4, 3]}
  field: {extend: site, for: Fields, tile: crops, size: [14, 10], zone: outskirts}
  pasture: {extend: site, for: Pasture, tile: meadow, size: [16, 12], zone: outskirts}
  woods: {extend: site, for: Woods, tile: forest, size: [16, 12], zone: outskirts, fields: {pack: list of wolf}}
  market:
    extend: site
    for: Market
    tile: square
    size: [9, 7]
    zone: centre
    fields:
      seller: villager
      goods: string
      usual: number
      price: number
      leader: person
      limits: map of number
      lots: number
      best: any

kinds:
  person:
    fields: {name: string, purse: number, pace: 0.1}
    body: {speed: pace, sight: 10}
  player: {extend: person, fields: {name: {default: the stranger}, purse: 100, pace: 0.2}}
  villager:
    extend: person
    fields:
      # The society fills these,
      given_name: string
      family_name: string
      sex: string
      age: number
      life_stage: string
      marital_status: string
      career: string
      extraversion: number
      feeling: number
      judging: number
      athleticism: number
      interest_ale: number
      interest_faith: number
      partner: villager
      # settle these,
      home: house
      work: site
      temple: temple
      clubs: list of site
      # and the script the rest.
      inn: inn
      green: green
      market: market
      lodging: building
      late: number
      sociability: number
      wares: number
      watchman: bool
      asleep: bool
      with: person
      merry: bool
      tale: rumour
      danger: agent
      fumes: number
    needs:
      hunger: 6h
      company: {rise: 14h, rate: sociability}
      goods: 14d
  rumour:
    fields: {lover: villager, beloved: villager, source: person, text: string, told_by: map of person, heard_at: map of number, last: villager, reported: number}
  fire:
    about: All the blazes that one spark leads to.
    fields: {origin: string, blazes: number, lost: number, dead: list of string, helpers: number, finder: string}
  sheep: {fields: {pasture: pasture, danger: wolf}, body: {speed: 0.03, sight: 8}, start: graze}
  wolf: {fields: {den: woods, quarry: sheep, gives_up: number}, body: {speed: 0.16, sight: 12}}
objects:
  blaze: {fields: {site: building, fire: fire, flames: number}, body: {odour: flames, scent: smoke}, start: burn}

tactics:
  kinds:
    villager: {allies: friendship}
    wolf: {prey: sheep, berth: 5, memory: 10m, sprint: 10m, rest: 10m}
    sheep: {}
networks: [friends, kin]
beliefs:
  kinds: person
  subjects: villager
  scan: 40m
  within: 2.5
  crowd: 6
  attitude: bearing
  rules:
    calendar: {start: monday 06:00}
    layers: {friendship: {half_life: 3d, faint: 0.6}, coworkers: {half_life: 10d}, romance: {half_life: 10d}}
    interactions:   # the attitudes are those that "bearing" gives
      - {type: shift, attitude: {min: 1, max: 1}, response: {min: 1, max: 1}, min_scans: 2, once: true}
      - {type: chat, attitude: {min: 2}, once: true}
      - {type: laughter, attitude: {min: 3}, once: true}
    updates:
      shift: {coworkers: 1}
      chat: {friendship: {forward: 1, back: 1}}
      laughter: {friendship: {forward: 12, back: 12}}
      quarrel: {friendship: {forward: -12, back: -12}}
      help: {friendship: {forward: 12, back: 12}}
    memory: {attention: 6, channels: 32, ties: 256, rumours: 96}
    hearsay: {trust: 0.85}

world:
  fields:
    player: player
    rumour: rumour
    day: number
    weather: [fair, wet, raw]
    chronicle: {type: list, about: "its latest entries, the last first"}
    hushed: map of number
    last_told: number
    mourned: list of string
    years_owed: number
    chest: {type: number, about: "the parish's money: tithes in, wages out"}
    fires: number
    safe_fires: number
    fire_deaths: number
    sheep_lost: number
    lots_sold: number

measures:
  villagers: count("villager")
  belief_quality: belief_score().quality
  belief_recall: belief_score().recall
  rumour_reach: rumour_reach()
  fire_deaths: world.fire_deaths
  safe_fires: world.fires > 0 and world.safe_fires / world.fires or nil
  sheep_lost: world.sheep_lost
  lots_sold: world.lots_sold
  money: sum("person", "purse") + world.chest
record:
  daily: {every: 1d, measures: [villagers, belief_quality, belief_recall, rumour_reach]}

view:
  speed: 90
  player: world.player
  clock: today()
  status: {weather: world.weather, villagers: count("villager"), your pence: world.player.purse}
  tiles:
    grass: grass
    road: road
    square: paving
    meadow: {pattern: grass, colour: "#b5cf8a"}
    crops: crops
    herbs: {pattern: crops, colour: "#9dbb7a"}
    forest: trees
    thatch: {pattern: roof, colour: "#cfae72"}
    shingle: {pattern: roof, colour: "#b0785a"}
    slate: {pattern: roof, colour: "#8a93a3"}
    flames: fire
    ruin: ash
  kinds:
    site: {hidden: "true"}
    blaze: {colour: "#e8562a", shape: star}
    player: {colour: "#7b3fb5", shape: person, size: 1.3, label: name}
    villager:
      shape: person
      label: name
      faint: asleep
      colour_by: me.danger and "alarmed" or data.phrases.moods[me.action or ""] or "in company"
      colours: {at home: "#8a7f72", at work: "#3d6fb0", in company: "#d98a1f", at prayer: "#5a9c8a", alarmed: "#d6362b"}
    sheep: {colour: "#f4f1e8", shape: animal, size: 0.8}
    wolf: {colour: "#4a4d55", shape: animal, faint: not me.action}
  truth:
    friendship: linked(networks.friends, a, b)
    coworkers: a.work ~= nil and a.work == b.work
    romance: a.partner == b
  inputs:
    - {label: Walk here, click: tile, to: player, message: go}
    - {label: Talk, click: villager, to: player, message: talk}
    - {label: Plant a rumour, click: villager, to: player, message: plant}
    - {label: Talk to the nearest, key: t, to: player, message: talk}
    - {label: Bid a penny more, key: b, to: player, message: bid, when: on_sale() ~= nil}
    - {label: Set fire to the nearest building, to: player, message: torch}
  tables:
    market:
      rows: all("market", "seller")
      columns: {lot: row.goods, seller: row.seller.name, pence: row.price, bidder: 'alive(row.leader) and row.leader.name or ""'}
    chronicle:
      rows: world.chronicle
      columns: {when: row.time, what: row.text}
