function setup()
  for _ = 1, params.hens do place(spawn("hen"), random.tile("hen")) end
  world.first = all("hen")[1]
  print("the gate opens")
end

local function nearby(x) return math.max(0, math.min(map_size() - 1, x + random.integer(-8, 8))) end

hen.roam = action {
  prepare = function() return random.exp(2) end,
  act = function(me)
    local x, y = tile(me)
    return walk(me, nearby(x), nearby(y))
  end,
}

function hen.on.lay(me, count)
  me.eggs = me.eggs + count
  emit("egg", {total = me.eggs})
end

function hen.on.slip(me) me.eggs = me.eggs + {} end

function price(eggs) return 2.5 * eggs end

function echo(value) return value end
