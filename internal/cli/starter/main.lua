function setup()
  for _ = 1, params.foragers do spawn("forager") end
end

-- Each stage runs as it starts, and returns how many seconds it lasts.
forager.forage = action {
  act = function(me) return random.exp(1 / minutes(10)) end,
  finish = function(me)
    if random.chance(params.luck) then
      local berries = random.integer(1, 6)
      me.found = me.found + berries
      send(world, "harvest", berries)
    end
    return minutes(1)
  end,
}

function world.on.harvest(me, berries)
  me.berries = me.berries + berries
end
