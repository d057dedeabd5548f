-- Stocks the land, wakes the animals and keeps the score. The other files have what they do.
require "senses"
require "thinking"
require "roaming"
require "hunting"
require "escaping"

local DAWN = 8.5 -- seconds, for which all lie still and see who lies with whom

-- clearing returns a tile with no animal near it, if a few tries can find one.
local function clearing()
  local x, y
  for _ = 1, 50 do
    x, y = random.tile("wolf")
    if count_near(x, y, 13, "animal") == 0 then break end
  end
  return x, y
end

local function stock(kind, families, size)
  for _ = 1, families do
    local x, y = clearing()
    for _ = 1, size do
      local me = spawn(kind)
      place(me, x, y)
      place(me, random.step(me))
    end
  end
end

function setup()
  if count("animal") == 0 then
    stock("wolf", params.packs, 4)
    stock("deer", params.herds, 3)
    stock("hare", params.warrens, 3)
    stock("tiger", params.tigers, 1)
  end
  for _, me in ipairs(all("animal")) do
    for _, other in ipairs(near(me, 3, me.kind)) do link(networks.kin, me, other) end
  end
  for _, me in ipairs(all("grazer")) do me.pasture = nearest(me, "pasture") end
  after(DAWN, world, "dawn")
end

-- manner is what anybody can see of two animals: whether they are of a kind, and lie still together.
function manner(_, actor, other)
  return actor.kind == other.kind and not walking(actor) and not walking(other) and 1 or 0
end

-- muddle has a wolf take each other wolf for a random one. Its network keeps its shape and its strengths.
local function muddle(me)
  local others = all("wolf", function(other) return other ~= me end)
  local mistaken = {[me] = me}
  for i, other in ipairs(random.stream("muddle").sample(others, #others)) do mistaken[others[i]] = other end
  local ties = {}
  for _, tie in ipairs(beliefs(me, "friendship")) do
    if mistaken[tie.from] then table.insert(ties, tie) end
  end
  for _, tie in ipairs(ties) do believe(me, "friendship", tie.from, tie.to, 0) end
  for _, tie in ipairs(ties) do believe(me, "friendship", mistaken[tie.from], mistaken[tie.to], tie.strength) end
end

function world.on.dawn()
  for _, me in ipairs(all("animal")) do
    if params.beliefs == "shuffled" and is(me, "wolf") then muddle(me) end
    if not me.action then start(me, "thinking") end
  end
end

function world.on.caught(_, kind) world.caught[kind] = caught(kind) + 1 end

function caught(kind) return world.caught[kind] or 0 end

function doing(me) return role(me) or is(me, "hunter") and me.action or "" end
