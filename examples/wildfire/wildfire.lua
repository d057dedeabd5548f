local FOREST, BURNING, ASH, BARE = 0, 1, 2, 3
local fire, smoke = layers.fire, layers.smoke

function setup()
  fire:fill(function(x, y) return terrain(x, y) == "forest" and FOREST or BARE end)
  fire:set(3, 12, BURNING)
  for kind, number in pairs {deer = params.deer, hare = params.hares} do
    for _ = 1, number do place(spawn(kind), random.tile(kind, "forest")) end
  end
end

-- The world hears of every change.
function world.on.cell_changed(me, layer, value, x, y)
  if value == BURNING then
    me.burning = me.burning + 1
    smoke:set(x, y, smoke:get(x, y) + 1)
    for _, caught in ipairs(on_tile(x, y, "animal")) do remove(caught) end
  elseif value == ASH then
    me.burning, me.burnt = me.burning - 1, me.burnt + 1
  end
end

-- Hares are reactive: they step to wherever the smoke is thinnest.
world.blow = action {act = function() smoke:diffuse(0.5) smoke:add(smoke, -0.1) return 1 end}

-- Deer cost nothing until fire breaks out near them. Their paths go round it.
function deer.on.cell_changed(me, layer, value)
  if value == BURNING and not me.action then start(me, "bolt") end
end

deer.bolt = action {act = function(me) return seek(me, "meadow") end, next = false}
