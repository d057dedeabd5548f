format: 1
name: Influenza
about: An illness spreads through a town's homes, workplaces, classes and friendships.
script: main.lua
until: 60d

params:
  people: {default: 1000, type: integer, min: 20}
  beta: {default: 0.1, min: 0, about: "infections a day for each contact at home"}
  reported: {default: 0.6, min: 0, max: 1, about: "the share of cases that are counted"}
  vaccinated: {default: 0, min: 0, max: 0.95}

society: {preset: modern, people: params.people}
networks: [home, work, school, friends]

data:
  cases: {file: cases.csv, columns: {Date: date, New cases: number}}

kinds:
  person:
    fields: {age: number, household: number, attends: string, state: [well, exposed, infectious, recovered, immune]}

world:
  fields: {daily: map of number}

measures:
  attack: 1 - (count("person", "state", "well") + count("person", "state", "immune")) / params.people
  excess: excess(0)
  lateness: excess(1) - excess(0)
