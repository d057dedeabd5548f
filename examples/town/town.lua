local ties = networks.ties

function setup()
  spawn_people("villager", "local, age >= 8")
  link_ties(ties)

  local _, eldest = most("villager", "age")
  if not eldest then return end
  print(life_story(eldest))
  for _, mourner in ipairs(neighbours(ties, eldest)) do
    after(random.exp(linked(ties, eldest, mourner) / hours(6)), mourner, "news")
  end
  kill_person(eldest)
  remove(eldest)
end

function villager.on.news(me)
  if me.knows then return end
  me.knows = true
  observe(tallies.hours_to_hear, now() / hours(1))
  emit("heard", {name = me.name, career = me.person.career or "none"})
  start(me, "gossip")
end

-- Extraverts pay more visits, and close ties are told more.
villager.gossip = action {
  prepare = function(me) return random.exp((1 + me.extraversion) / hours(12)) end,
  act = function(me)
    local host = random.choice(neighbours(ties, me))
    if host and random.chance(params.chatter * linked(ties, me, host)) then send(host, "news") end
    return minutes(30)
  end,
}

-- The villagers who match a query.
function those(query)
  return all("villager", function(v) return matches(v, query) end)
end
