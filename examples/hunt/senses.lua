-- What an animal takes in, and the changes of state that this forces.

-- in_view lists the prey that the animal or an ally has seen in the last second. Given a weight on its map, where an
-- equal weighs 1 and the weaker more, it lists only those above it.
function animal.in_view(me, weight)
  local list = {}
  for _, seen in ipairs(sightings(me, "prey")) do
    if seen.age < 1 and seen.weight > (weight or 0) then table.insert(list, seen.who) end
  end
  return list
end

function animal.gathered(me) return #allies(me, true) == #allies(me) end

local function has_news(me)
  if me.action == "getting_information" and me.task == "regroup" then return me:gathered() end
  return (me.action == "getting_information" or me.action == "patrol") and me:in_view()[1] ~= nil
end

function animal.on.look(me)
  me.threat = survey(me)
  if me.threat > me.nerve then
    if me.action ~= "escaping" then start(me, "escaping") end
  elseif is(me, "hunter") and has_news(me) then
    start(me, "thinking")
  end
end

function grazer.on.noise(me, other) notice(me, other) end

function hunter.on.noise(me, other)
  notice(me, other)
  if other == me.quarry then send(me, "bolted") end
end
