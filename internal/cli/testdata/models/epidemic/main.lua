local closeness = {home = 1, work = 0.2, school = 0.3, friends = 0.1}

local function day_of(time) return math.floor(time / days(1)) end

function setup()
  spawn_people("person")
  generate(networks.home, "person", "groups", "household")
  generate(networks.work, "person", "groups", function(p) return p.age >= 18 and p.attends end, 10)
  generate(networks.school, "person", "groups", function(p) return p.age < 18 and p.attends ~= "" and p.attends .. p.age end)
  link_ties(networks.friends, "friend")
  for _, p in ipairs(random.sample("person", math.floor(params.vaccinated * params.people))) do p.state = "immune" end
  for _, p in ipairs(random.sample(all("person", "state", "well"), 20)) do send(p, "exposed") end
end

function person.on.exposed(me)
  if me.state ~= "well" then return end
  me.state = "exposed"
  start(me, "ill")
end

person.ill = sequence {
  function(me) return random.gamma(4, hours(12)) end,
  function(me)
    me.state = "infectious"
    if random.chance(params.reported) then
      world.daily[day_of(now())] = (world.daily[day_of(now())] or 0) + 1
      emit("case", {day = day_of(now())})
    end
    local span = random.gamma(4, days(1))
    for name, share in pairs(closeness) do
      for _, other in ipairs(neighbours(networks[name], me)) do
        local delay = random.exp(params.beta * share / days(1))
        if delay < span then after(delay, other, "exposed") end
      end
    end
    return span
  end,
  function(me) me.state = "recovered" end,
  next = false,
}

-- The share by which the run's cases exceed the real ones, each weighted by a power of its day.
-- Days with no report are left out.
function excess(power)
  local made, real = 0, 0
  for _, row in ipairs(all(data.cases, "New cases")) do
    local day = day_of(row.Date - data.cases[1].Date)
    made, real = made + (world.daily[day] or 0) * day ^ power, real + row["New cases"] * day ^ power
  end
  return made / real - 1
end
