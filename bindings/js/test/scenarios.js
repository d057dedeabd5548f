/** A yard with a wall across it, which has a gap at the bottom. */
export const yard = {
  "world.yaml": `
format: 1
script: yard.lua
params: {price: 3}
map:
  size: [9, 5]
  default: grass
  types: {grass: {cost: 1}, wall: {cost: {}}}
kinds:
  hen:
    fields: {eggs: number, name: string, friend: hen}
    body: {speed: 2, sight: 20}
    start: lay
world:
  fields: {first: hen}
measures:
  eggs: sum("hen", "eggs")
`,
  "yard.lua": `
function setup() world.first = spawn("hen", {name = "Zoë 🐔"}) end
hen.lay = action {act = function(me) return 10 end, finish = function(me) me.eggs = me.eggs + 1 return 0 end}
hen.cluck = action {act = function(me, word) emit("cluck", word) return 1 end}
function hen.on.feed(me, grain) me.eggs = me.eggs + grain end
function hen.on.trip(me) error("a typo") end
function cost(hen, n) return hen.eggs * n * params.price end
`,
};

/**
 * Returns a scenario whose world runs some Lua when it is told to go.
 * @param {string} lua
 */
export const running = (lua) => ({
  "world.yaml": "format: 1\nscript: main.lua\nkinds: {}\n",
  "main.lua": `function world.on.go() ${lua} end`,
});
