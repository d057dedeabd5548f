script: duel.lua
params: {p: {default: 0.5, min: 0, max: 1}}
kinds:
  fighter: {fields: {health: 100, aim: number, foe: fighter}, start: swing}
world: {fields: {hero: fighter}}
measures: {hero_wins: world.hero.health > 0}
