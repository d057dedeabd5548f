-- The stranger, whom outside input moves: go, talk, plant, bid and torch.
local parish, talk, flames = require "parish", require "talk", require "fire"

local function opinion(v)
  local r = v.tale
  if r and alive(r.told_by[v]) then return ("%s told me that %s."):format(r.told_by[v].name, r.text) end
  local surest = talk.surest(v)
  if not surest then return "I keep to my own business." end
  local why = evidence(v, "friendship", surest.from, surest.to)
  return ("%s and %s are great friends; %s."):format(surest.from.name, surest.to.name,
    why.seen and "I have seen them together" or "I had it from " .. why.heard[1].teller.name)
end

-- What a villager would say now. It only reads, so a game can call it for a line of dialogue.
function answer(v)
  if v.asleep then return "(asleep)" elseif v.age < 4 then return "(gurgles)" elseif v.danger then return "Not now!" end
  local past = memories(v)
  local moment = past[(math.floor(now() / 60) + v.id) % #past + 1]
  return ("I am %s. In %d %s %s"):format(parish.styled(v), moment.year, moment.said, opinion(v))
end

player.go = action {act = function(me, x, y) return walk(me, x, y) end, next = false}

player.approach = sequence {
  {function(me, v) return pursue(me, v, 1.5, hours(1)) end, timeout = "end"},
  function(me, v, errand)
    if errand == "talk" then
      emit("answer", {villager = v, text = answer(v)})
      parish.chronicle("The stranger speaks with %s: \"%s\"", v.name, answer(v))
      return say(v, answer(v), 2, minutes(8))
    end
    local r = not v.asleep and v.age >= 12 and talk.invent(me, random)
    if not r then return parish.chronicle("The stranger has no tale that %s will listen to.", v.name) end
    world.rumour = r
    talk.pass_on(me, v, r)
  end,
  "end",
  next = false,
}

player.arson = sequence {
  function(me, site) return walk(me, door(site)) end,
  function(me, site)
    parish.chronicle("The stranger puts a torch to %s.", site.name)
    flames.kindle(site, random)
  end,
  next = false,
}

function player.on.go(me, x, y)
  if type(x) == "number" and type(y) == "number" then start(me, "go", x, y) end
end

for _, errand in ipairs {"talk", "plant"} do
  player.on[errand] = function(me, v)
    v = is(v, "villager") and v or nearest(me, "villager", "asleep", false)
    if v then start(me, "approach", v, errand) end
  end
end

-- The market that the stranger is in, if it has a lot up.
function on_sale()
  local here = site_at(world.player)
  if is(here, "market") and here.seller then return here end
end

-- A bid must be made in the market. With no amount, it is a penny more than the last.
function player.on.bid(me, pence)
  local here = on_sale()
  if here and here:offer(me, math.floor(tonumber(pence) or here.price + 1)) then send(here, "raised") end
end

function player.on.torch(me, site)
  site = is(site, "building") and site or nearest(me, "building")
  if site then start(me, "arson", site) end
end
