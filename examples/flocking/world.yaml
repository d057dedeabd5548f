format: 1
name: Flocking
about: Birds keep together, keep apart and keep pace, on a sky that wraps.
script: flocking.lua
params:
  size: [small, large]
map:
  size: params.size == "large" and 150 or 100
  wrap: true
kinds:
  bird: {fields: {vx: number, vy: number}}
tallies: [neighbours]
lockstep: {phases: [bird.fly]}
until: 100
measures:
  neighbours: tallies.neighbours.mean
