format: 1
name: Toil
script: toil.lua
params:
  effort: {default: 1, about: "thousands of draws in a run"}
  edge: 0.0
  risk: {default: 0.0, about: "the chance of a script error"}
  motto: plain
world:
  fields: {mean: number, lucky: bool}
measures:
  mean: world.mean
  lucky: world.lucky
  rare: world.lucky and -world.mean / 3 or nil
