format: 1
name: Town
about: News of a death spreads through the families and friendships of a generated village.
script: town.lua
params:
  people: {default: 150, type: integer, min: 2, about: "living, in the village or away"}
  rho: {default: 0.2, min: 0, max: 1, about: "how readily people make friends"}
  chatter: {default: 0.3, min: 0, max: 1, about: "the chance that a visitor passes the news on"}
  vocation: {default: farmer, about: "a career to measure"}
society:
  preset: medieval
  people: params.people
  history: 30
  friends: {rho: params.rho}
  seed: run
kinds:
  villager:
    fields: {name: string, age: number, extraversion: number, knows: bool}
networks: [ties]
tallies: [hours_to_hear]
until: 3d
measures:
  villagers: count("villager")
  heard: mean("villager", "knows")
  hours_to_hear: tallies.hours_to_hear.mean
  vocation_heard: mean(those("career = " .. params.vocation), "knows")
record:
  curve: {every: 6h, measures: [heard]}
view:
  speed: 1h
  kinds:
    villager:
      colour_by: me.knows and "has heard" or "has not heard"
      colours: {has heard: orange, has not heard: "#9aa7b3"}
