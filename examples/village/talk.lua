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
  if #liked > 0 and random.chance(0.75) then return random.choice(liked) end
  if random.chance(0.2 + 0.7 * me.extraversion) then return random.choice(others) end
end

-- A rumour is that one person is sweet on another, who is married. None is true.
function talk.invent(source, stream)
  local among = all(near(nearest(source, "house"), 60, "villager"), function(v)
    return v ~= source and v.partner ~= source and v.age >= 18 and v.age < 55
  end)
  for _, beloved in ipairs(stream.shuffle(all(among, function(v) return v.marital_status == "married" and alive(v.partner) end))) do
    local lover = stream.choice(all(among, function(v)
      local related = v == beloved.partner or linked(networks.kin, v, beloved)
      return not related and v.sex ~= beloved.sex and math.abs(v.age - beloved.age) < 15
    end))
    if lover then
      local text = ("%s is sweet on %s's %s %s"):format(lover.name, beloved.partner.name,
        beloved.sex == "male" and "husband" or "wife", beloved.given_name)
      believe(source, "romance", lover, beloved, 10)
      return spawn("rumour", {lover = lover, beloved = beloved, source = source, text = text})
    end
  end
end

function talk.start_rumour()
  local stream, wanted = random.stream("rumour"), params.source == "extravert" and 1 or 0
  local source = stream.choice(all("villager", function(v) return v.age >= 16 and v.extraversion == wanted end))
  if not source or params.source == "nobody" then return end
  world.rumour = talk.invent(source, stream)
  source.tale = world.rumour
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

function talk.chat(me, other, site)
  if not alive(other) or distance(me, other) > 2.5 then me.with = nil return end
  me.merry = random.chance(linked(friends, me, other) and 0.5 or 0.03)
  relieve(me, "company", 0.35)
  relieve(other, "company", 0.1)
  local r = me.tale
  if r then -- a tale is told while it is fresh
    local keenness = (me == r.source or r.told_by[me] == world.player) and 0.8
      or 0.3 * 0.5 ^ ((now() - r.heard_at[me]) / days(1))
    if other.age >= 12 and random.chance(keenness) then return talk.pass_on(me, other, r) end
  end
  if random.chance(0.5 + 0.5 * me.extraversion) then
    local kept, layer, from, to, strength = gossip(me, other)
    if kept and strength > 0 and from ~= me and to ~= me then
      say(me, data.phrases.gossip[layer]:format(from.given_name, to.given_name), 1, minutes(2))
    end
  end
  if me.action == "drink" and other.age >= 16 and random.chance(0.005 * (1 - me.feeling)) then
    local cause = random.choice(data.phrases.grievances) .. (quarrel(me, other) and ", and a friendship ends" or "")
    note("quarrel", "%s and %s fall out at %s over %s.", styled(me), styled(other), site.name, cause)
  elseif not linked(friends, me, other) and math.abs(me.age - other.age) < me.age / 3 and random.chance(0.15)
    and not linked(networks.kin, me, other) and belief(me, "friendship", me, other) > 1.2 then
    link(friends, me, other, 0.3)
    if me.age >= 12 then note("friends", "%s and %s part as friends at %s.", styled(me), styled(other), site.name) end
  elseif other == me.partner and me.marital_status == "courting" then
    note("courting", "%s and %s are seen courting at %s.", me.name, other.name, site.name)
  end
end

-- The friendship between two others that someone is surest of.
function talk.surest(v)
  local surest
  for _, tie in ipairs(beliefs(v, "friendship")) do
    if tie.from ~= v and tie.to ~= v and tie.strength > (surest and surest.strength or 0) then surest = tie end
  end
  return surest
end

-- On a day with little to tell, the chronicle has the talk of the inn.
function world.on.evening(me)
  local drinker = now() - me.last_told > hours(9) and random.stream("chronicle").choice(all("villager", "action", "drink"))
  local tie = drinker and talk.surest(drinker)
  if not tie then return end
  chronicle("Over the ale, %s swears that %s and %s are fast friends. %s", drinker.name, tie.from.name, tie.to.name,
    linked(friends, tie.from, tie.to) and "So they are." or "They are no such thing.")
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
  if hearers(r) == 0 then return print("") end
  print(("\nThe tale has reached %s. It came to the last of them thus:\n  %s\n"):format(
    parish.counted(hearers(r), "person", "people"), table.concat(trail(r, r.last), " > ")))
end

return talk
