-- The village as a whole: its founding, its days and years, and its measures.
local parish = require "parish"
local talk, flames, wolves = require "talk", require "fire", require "wolves"
require "life"
require "danger"
require "market"
require "player"

local chronicle, friends, kin = parish.chronicle, networks.friends, networks.kin

-- The watch of each green is those whose trade it is, and then the fittest.
local function appoint_watch()
  local folk, sworn = all("villager"), {}
  local function claim(v) return (v.career == "watchman" and 1 or 0) + v.athleticism end
  table.sort(folk, function(a, b) return claim(a) > claim(b) end)
  for _, v in ipairs(folk) do
    local ward = v.green or "all"
    v.watchman = v.age >= 18 and v.age < 60 and (sworn[ward] or 0) < params.watchmen
    sworn[ward] = (sworn[ward] or 0) + (v.watchman and 1 or 0)
  end
end

-- Makes the agents agree with the society, and returns those who are new.
local function follow_society()
  local new = spawn_people("villager", "local")
  refresh_people("villager")
  settle("villager")
  for network, relation in pairs {[friends] = "friend", [kin] = "family"} do
    unlink_all(network)
    link_ties(network, relation)
  end
  for _, house in ipairs(all("house")) do house.name = "an empty cottage" end
  local folk = all("villager")
  for i = #folk, 1, -1 do -- so that each house is left with the name of its earliest tenant
    local v = folk[i]
    if not v.home then error("the map marks no house; give its homes the class \"house\"", 0) end
    v.home.name = ("%s's house"):format(v.name)
    v.inn, v.green, v.market = nearest(v.home, "inn"), nearest(v.home, "green"), nearest(v.home, "market")
    v.sociability = 0.5 + 1.5 * v.extraversion
    v.pace = (v.age < 8 or v.age > 60) and 0.07 or 0.09 + 0.03 * v.athleticism
  end
  for _, v in ipairs(new) do
    v.late = minutes(random.uniform(0, 25 + 35 * (1 - v.judging)))
    for name in pairs {hunger = true, company = true, goods = true} do relieve(v, name, -random.uniform(0.3, 1)) end
    place(v, random.spot(v.home))
  end
  return new
end

function setup()
  for _, v in ipairs(follow_society()) do v.purse, v.wares = math.floor(v.person.income / 12), random.uniform(0, 0.5) end
  world.chest = 10 * count("villager")
  world.player = spawn("player")
  place(world.player, door(all("inn")[1] or all("house")[1]))
  flames.build()
  wolves.stock()
  talk.start_rumour()
  print(("The chronicle of %s in %d, a place of %d souls"):format(society.town, society.year, count("villager")))
  for _, sort in ipairs {"quarrel", "friends", "courting", "contest"} do world.hushed[sort] = days(random.uniform(0, 3)) end
  send(world, "dawn")
end

local function pass_time(years)
  local unwed = all("villager", function(v) return v.marital_status ~= "married" end)
  local dead, gone, born, come, wed = {}, {}, {}, {}, {}
  pass_years(years)
  for _, v in ipairs(all("villager")) do
    local p = v.person
    if not p.living or not p.is_local then
      table.insert(p.life_stage == "dead" and dead or gone, ("%s (%d)"):format(v.name, p.age))
      parish.part_with(v)
    end
  end
  for _, v in ipairs(follow_society()) do table.insert(v.age <= years and born or come, v.name) end
  for _, v in ipairs(unwed) do
    if alive(v) and v.sex == "female" and v.partner and v.marital_status == "married" then
      table.insert(wed, v.given_name .. " to " .. v.partner.name)
    end
  end
  local passing = years == 1 and "A year passes" or years .. " years pass"
  print(("\n%s. It is %d, and there are %d souls."):format(passing, society.year, count("villager")))
  for _, line in ipairs {{"Born", born}, {"Married", wed}, {"Buried", dead}, {"Come", come}, {"Gone away", gone}} do
    if #line[2] > 0 then print(("  %s: %s."):format(line[1], parish.listed(line[2]))) end
  end
end

function world.on.dawn(me)
  me.day = me.day + 1
  after(days(1), me, "dawn")
  if now() == days(params.days) then return talk.sum_up() end
  if me.years_owed >= 1 then pass_time(math.floor(me.years_owed)) end
  me.years_owed = me.years_owed % 1 + params.years

  local weekday = calendar()
  me.weather = random.stream("weather").weighted {fair = 5, wet = 2, raw = 1}
  print(("\n%s: %s"):format(parish.capital(weekday), data.phrases.skies[me.weather]))
  if weekday == "monday" then flames.plan_week() end
  if weekday == "saturday" then broadcast("market", "market_day") end
  if weekday == "sunday" then after(time_until(10.5), me, "sermon") end
  appoint_watch()
  after(time_until(20.5), me, "evening")
  wolves.dawn()
  talk.dawn()
end

function world.on.sermon(me)
  local church = parish.open(all("temple")[1])
  local flock = church and occupants(church, "villager") or {}
  local priest = all(flock, "career", "priest")[1]
  local theme = #me.mourned > 0 and "in memory of " .. parish.listed(me.mourned)
    or count("building", "ruined") > 0 and random.chance(0.6) and "on charity to those burnt out"
    or random.chance(rumour_reach() * 2) and "on the sin of idle tongues" or "on " .. random.choice(data.phrases.themes)
  if priest then chronicle("%s preaches to %d at %s, %s.", priest.name, #flock - 1, church.name, theme) end
  me.mourned = {}
end

function today() return parish.capital((calendar())) .. " " .. clock() end

-- How near the truth people are about who is whose friend, over an even sample of sixty.
function belief_score()
  local folk, sample = all("villager", function(v) return v.age >= 7 end), {}
  for i = 1, #folk, math.ceil((#folk + 1) / 60) do table.insert(sample, folk[i]) end
  return score_beliefs(sample, "friendship", friends, "villager")
end

function rumour_reach()
  local heard = world.rumour and world.rumour.told_by or {}
  return mean("villager", function(v) return heard[v] ~= nil end)
end
