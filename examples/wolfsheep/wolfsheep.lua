local land = ({
  small = {regrowth = 20, sheep = {first = 60, birth = 0.2}, wolf = {first = 40, birth = 0.1}},
  large = {regrowth = 10, sheep = {first = 1000, birth = 0.4}, wolf = {first = 500, birth = 0.2}},
})[params.size]
local meal, regrowth = {sheep = 5, wolf = 13}, layers.regrowth

function setup()
  regrowth:fill(function() return random.chance(0.5) and 0 or random.integer(1, land.regrowth) end)
  for kind, worth in pairs(meal) do
    for _ = 1, land[kind].first do
      place(spawn(kind, {energy = random.integer(1, 2 * worth)}), random.tile(kind))
    end
  end
end

function sheep.eat(me)
  if regrowth:get(me) > 0 then return false end
  regrowth:set(me, land.regrowth)
  return true
end

function wolf.eat(me)
  local prey = random.choice(on_tile(me, "sheep"))
  if prey then remove(prey) end
  return prey
end

function animal.live(me)
  place(me, random.step(me))
  me.energy = me.energy - 1 + (me:eat() and meal[me.kind] or 0)
  if me.energy < 0 then
    remove(me)
  elseif random.chance(land[me.kind].birth) then
    me.energy = me.energy / 2
    place(spawn(me.kind, {energy = me.energy}), me)
  end
end

function world.grow()
  regrowth:add(-1)
  regrowth:clamp(0)
end
