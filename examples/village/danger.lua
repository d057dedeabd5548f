-- What people do about a danger, which is a blaze or a wolf: flee, warn kin, fetch help, or face it.
local parish = require "parish"
local RUN, CRIES = 0.22, {["Fire!"] = true, ["Wolf!"] = true, ["Baa!"] = true}

local function over(danger) return not alive(danger) or is(danger, "wolf") and not danger.quarry end

-- One of their family who is near the danger, and does not know.
local function kin_at_risk(me, danger)
  return all(neighbours(networks.kin, me), function(v) return not v.danger and distance(v, danger) < 12 end)[1]
end

function villager.on.alarm(me, danger)
  if over(danger) or me.danger == danger then return end
  if not over(me.danger) and not (is(danger, "blaze") and site_at(me) == danger.site) then return end -- one at a time
  me.danger, me.asleep, me.with = danger, false, nil
  start(me, "respond", danger)
end

function villager.on.hear(me, speaker, text)
  local cry = CRIES[text] and speaker.danger
  if not cry or me.danger == cry then return end
  if not me.asleep or distance(me, speaker) < 4 or random.chance(0.4) then send(me, "alarm", cry) end
end

local function cry(me, danger) return say(me, is(danger, "blaze") and "Fire!" or "Wolf!", 9, 20) end

villager.respond = sequence {
  function(me, danger) -- rouse the house, and get out of it
    if not alive(danger) or not is(danger, "blaze") or site_at(me) ~= danger.site then return random.uniform(10, 60) end
    cry(me, danger)
    local x, y = door(danger.site)
    return walk(me, x, y, RUN)
  end,
  function(me, danger)
    if not over(danger) and distance(me, danger) < 10 then return cry(me, danger) end
  end,
  next = function(me)
    local danger = me.danger
    if over(danger) then return "think_again" end
    local bold = me.watchman or me.age >= 16 and me.age < 60 and me.athleticism + random.uniform(0, 0.5) > 0.7
    if bold then return "face", danger end
    local relative = me.age >= 10 and kin_at_risk(me, danger)
    if relative then return "warn", danger, relative end
    local friend = me.age >= 10 and parish.likely_helper(me, function(v) return not v.danger and distance(me, v) < 35 end)
    if friend then return "fetch", danger, friend end
    return "shelter", danger
  end,
}

-- An action that runs to someone with a message, and then takes cover.
local function errand(message, words)
  return sequence {
    {function(me, _, other) return pursue(me, other, 1, minutes(10), RUN) end, timeout = "end"},
    function(me, danger, other)
      send(other, message, danger)
      return say(me, words:format(other.given_name), 1, 30)
    end,
    "end",
    next = function(me) return "shelter", me.danger end,
  }
end

villager.warn = errand("alarm", "Come away, %s!")
villager.fetch = errand("plea", "Help us, %s!")

-- The asker went by belief. The answer goes by the truth, and by kindness.
function villager.on.plea(me, danger)
  local asker = sender()
  if over(danger) or me.danger or not alive(asker) then return end
  local bound = linked(networks.friends, me, asker) or linked(networks.kin, me, asker)
  local comes = bound or random.chance(0.2 + me.feeling / 2)
  witness(asker, me, asker, comes and "help" or "quarrel")
  emit("plea", {asker = asker, comes = comes and true})
  parish.note(comes and "help" or "refusal", "%s runs to fetch %s against the %s, %s.", asker.name, me.name,
    is(danger, "blaze") and "fire" or "wolves", comes and "and is not let down" or "and finds no friend there after all")
  if comes then
    me.danger, me.asleep, me.with = danger, false, nil
    start(me, "face", danger)
  end
end

villager.face = sequence {
  function(me, danger)
    if over(danger) then return done(me) end
    if is(danger, "blaze") then danger.fire.helpers = danger.fire.helpers + 1 end
    return pursue(me, danger, random.uniform(1.5, 3), minutes(10), RUN)
  end,
  function(me, danger) if not over(danger) then return cry(me, danger) end end,
  "strive",
  function(me, danger)
    if over(danger) or is(danger, "wolf") and distance(me, danger) >= 6 then return done(me) end
    if is(danger, "blaze") then danger:douse() else send(danger, "routed") end
    return random.uniform(60, 120)
  end,
  function(me) jump(me, "strive") end,
  next = "think_again",
}

villager.shelter = sequence {
  {function(me, danger)
    if over(danger) then return done(me) end
    local refuge = is(danger, "wolf") and parish.roof(me) or me.green
    if not refuge or distance(refuge, danger) < 6 then return flee(me, danger, 10, RUN) end
    local x, y = random.spot(refuge)
    return walk(me, x, y, RUN)
  end, failed = "wait"},
  "wait",
  function(me, danger) if over(danger) then done(me) else return minutes(random.uniform(3, 8)) end end,
  function(me) jump(me, "wait") end,
  next = "think_again",
}

villager.think_again = action {act = function(me) me.danger = nil return random.uniform(5, 60) end}
