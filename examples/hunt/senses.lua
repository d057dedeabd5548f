-- What an animal takes in, and the changes of state that this forces.
local PRESSED = 4.5 -- tiles, within which an aggressor must be run from
local RUNNING = 4   -- a loudness that grazing never reaches

-- in_view lists the prey that the hunter or an ally has seen or heard in the last second: all, or those that weigh more
-- than some amount on its map.
function hunter.in_view(me, weight)
  local list = {}
  for _, seen in ipairs(sightings(me, "prey")) do
    if seen.age < 1 and seen.weight > (weight or 0) then table.insert(list, seen.who) end
  end
  return list
end

function hunter.hears_running(me, prey) return loudness(prey) > RUNNING and hears(me, prey, loudness(prey)) end

-- gathered says whether all of its allies are in earshot.
function hunter.gathered(me) return #allies(me, true) == #allies(me) end

local function has_news(me)
  if me.action == "getting_information" and me.task == "regroup" then return me:gathered() end
  return (me.action == "getting_information" or me.action == "patrol") and me:in_view()[1] ~= nil
end

-- pressed says whether an aggressor is so near that neither a plan nor a protector is of any use.
function animal.pressed(me)
  local seen = sightings(me, "aggressor")[1]
  return seen ~= nil and distance(me, seen.x, seen.y) < PRESSED
end

function animal.on.look(me)
  me.threat = survey(me)
  if me.threat > me.nerve or me:pressed() then
    if me.action ~= "escaping" then start(me, "escaping") end
  elseif is(me, "hunter") and has_news(me) then
    start(me, "thinking")
  end
end

function grazer.on.noise(me, other) notice(me, other) end

function hunter.on.noise(me, other)
  notice(me, other)
  if other == me.quarry and me:hears_running(other) then send(me, "charge") end
end
