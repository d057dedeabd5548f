-- Chats, gossip, quarrels and rumours. What onlookers make of them is under "beliefs" in world.yaml.
local parish = require "parish"
local chronicle, note, styled, friends = parish.chronicle, parish.note, parish.styled, networks.friends
local talk = {}

-- All that an onlooker can tell of two people: that they laugh together, talk, or work side by side.
-- Everybody knows who is kin, and makes nothing of their talk.
function bearing(_, actor, other)
  if actor.with ~= other then return actor.action == "labour" and 1 or 0 end
  return linked(networks.kin, actor, other) and 0 or actor.merry and 3 or 2
end

-- Whom to talk to at a site, perhaps within some tiles: a friend if there is one, mostly.
function talk.companion(me, site, within)
  local liked, others = {}, {}
  for _, v in ipairs(within and near(me, within, "villager") or occupants(site, "villager")) do
    if v.home ~= me.home and v.age >= 4 and not v.asleep and not walking(v) and site_at(v) == site then
      table.insert((v == me.partner or linked(friends, me, v)) and liked or others, v)
    end
  end
  return random.chance(0.75) and random.choice(liked) or random.chance(0.2 + 0.7 * me.extraversion) and random.choice(others) or nil
end

-- A rumour is that one person is sweet on another, who is married. None is true.
function talk.invent(source, among, stream)
  local beloved = stream.choice(all(among, function(v) return v ~= source and v.age < 50 and v.status == "married" and alive(v.partner) and v.partner ~= source end))
  local lover = beloved and stream.choice(all(among, function(v)
    return v ~= source and v ~= beloved.partner and v.sex ~= beloved.sex and v.age >= 18 and math.abs(v.age - beloved.age) < 15
      and not linked(networks.kin, v, beloved)
  end))
  if not lover then return end
  local r = spawn("rumour", {lover = lover, beloved = beloved, source = source})
  r.text = ("%s is sweet on %s's %s %s"):format(lover.name, beloved.partner.name, beloved.sex == "male" and "husband" or "wife", beloved.given_name)
  believe(source, "romance", lover, beloved, 10)
  return r
end

function talk.start_rumour()
  local stream, wanted = random.stream("rumour"), params.source == "extravert" and 1 or 0
  local source = params.source ~= "nobody" and stream.choice(all("villager", function(v) return v.age >= 16 and v.extraversion == wanted end))
  world.rumour = source and talk.invent(source, near(source, 40, "villager"), stream) or nil
  if world.rumour then source.tale = world.rumour end
end

function talk.pass_on(me, other, r)
  if other == r.source or r.told_by[other] or not (alive(r.lover) and alive(r.beloved)) then return end
  if not r.last then chronicle("%s starts a tale, and tells it first to %s: %s.", me.name, other.name, r.text) end
  r.told_by[other], r.heard_at[other], r.last = me, now(), other
  emit("rumour", {tale = r.text, teller = me, hearer = other})
  say(me, "They say " .. r.text .. "!", 1, minutes(3))
  tell(me, other, "romance", r.lover, r.beloved)
  if other == r.lover or other == r.beloved then
    chronicle("%s repeats the tale to %s's own face, and is called a liar.", me.name, other.name)
    witness(other, me, other, "quarrel")
  elseif other == r.beloved.partner then
    chronicle("%s hears the tale from %s, and goes looking for %s.", other.name, me.name, r.lover.name)
    start(other, "confront", r.lover)
  elseif belief(other, "romance", r.lover, r.beloved) > 2 then
    other.tale = r
  end
end

local function quarrel(me, other)
  for _, onlooker in ipairs(near(me, 6, "villager")) do
    if onlooker == other or sees(onlooker, me) then witness(onlooker, me, other, "quarrel") end
  end
  witness(me, me, other, "quarrel")
  me.with = nil
  emit("quarrel", {other = other})
  return (linked(friends, me, other) or 1) < 0.4 and unlink(friends, me, other)
end

villager.confront = sequence {
  {function(me, rival) me.with, me.asleep = nil, false return pursue(me, rival, 1.5, hours(1)) end, timeout = "cool"},
  function(me, rival)
    local site = site_at(me)
    chronicle("%s has it out with %s %s.%s", me.name, rival.name, site and "at " .. site.name or "in the lane",
      quarrel(me, rival) and " They had been friends." or "")
    return say(me, "I know what they say of you!", 6, minutes(5))
  end,
  "cool",
}

local GOSSIP = {friendship = "%s and %s are thick as thieves.", coworkers = "%s works with %s.", romance = "%s is sweet on %s, you know."}
local GRIEVANCES = {"a throw of the dice", "a strayed pig", "a boundary stone", "a borrowed axe", "an old debt", "a spilt jug"}

function talk.chat(me, other, site)
  if not alive(other) or distance(me, other) > 2.5 then me.with = nil return end
  me.merry = random.chance(linked(friends, me, other) and 0.5 or 0.03)
  relieve(me, "company", 0.35)
  relieve(other, "company", 0.1)
  local r = me.tale
  if r then -- a tale is told while it is fresh
    local keenness = me == r.source and 0.8 or 0.3 * 0.5 ^ ((now() - r.heard_at[me]) / days(1))
    if other.age >= 12 and random.chance(keenness) then return talk.pass_on(me, other, r) end
  end
  if random.chance(0.5 + 0.5 * me.extraversion) then
    local kept, layer, from, to, strength = gossip(me, other)
    if kept and strength > 0 and from ~= me and to ~= me then
      say(me, GOSSIP[layer]:format(from.given_name, to.given_name), 1, minutes(2))
    end
  end
  if me.action == "drink" and other.age >= 16 and random.chance(0.005 * (1 - me.feeling)) then
    local ended = quarrel(me, other) and ", and a friendship ends" or ""
    note("quarrel", "%s and %s fall out at %s over %s%s.", styled(me), styled(other), site.name, random.choice(GRIEVANCES), ended)
  elseif not linked(friends, me, other) and math.abs(me.age - other.age) < me.age / 3 and random.chance(0.15)
    and not linked(networks.kin, me, other) and belief(me, "friendship", me, other) > 1.2 then
    link(friends, me, other, 0.3)
    note("friends", "%s and %s, who keep running into each other, part as friends at %s.", styled(me), styled(other), site.name)
  elseif other == me.partner and me.status == "courting" then
    note("courting", "%s and %s, who are courting, are seen with their heads together at %s.", me.name, other.name, site.name)
  end
end

-- The mouths that a rumour came through to someone, from its source.
local function trail(r, v)
  local names = {}
  while v do
    table.insert(names, 1, alive(v) and v.name or "one now gone")
    v = r.told_by[v]
  end
  return names
end

local function hearers(r) return r and count("villager", function(v) return r.told_by[v] end) or 0 end

function talk.dawn()
  local r = world.rumour
  if r and hearers(r) >= 3 * r.reported + 15 and alive(r.lover) then
    r.reported = hearers(r)
    chronicle("By now %d people have heard what is said of %s.", r.reported, r.lover.name)
  end
end

function talk.sum_up()
  local r = world.rumour
  if hearers(r) > 0 then
    print(("\nThe tale has reached %s. It came to the last of them thus:\n  %s"):format(parish.counted(hearers(r), "person", "people"),
      table.concat(trail(r, r.last), " > ")))
  end
  print("")
end

return talk
