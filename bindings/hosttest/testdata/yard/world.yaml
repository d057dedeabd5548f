format: 1
name: Yard
script: yard.lua
params:
  hens: 3
map:
  size: math.max(12, math.floor(5 * math.sqrt(params.hens)))
  default: grass
  types: {grass: {cost: 1}, wall: {cost: {}}}
kinds:
  hen:
    fields: {name: string, eggs: number, broody: bool, friend: hen}
    body: {speed: 1.4}
    start: roam
world:
  fields: {first: hen}
