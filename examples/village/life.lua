-- A villager's day: duties by the clock, and pastimes by desire less discomfort.
local parish, talk = require "parish", require "talk"
local open, roof, pay = parish.open, parish.roof, parish.pay
local CHILL = {fair = 0, wet = 0.5, raw = 0.3}

-- A random length of about so many minutes, cut short by the next duty.
local function spell(about, ends)
  return math.max(minutes(2), math.min(random.gamma(4, minutes(about) / 4), ends - now()))
end

-- An action that goes to a site and does something there. Given company, it finds someone to talk to.
local function outing(pastime, about, company)
  return sequence {
    {function(me, ends, site)
      me.with, me.asleep = nil, false
      if site == true then return end
      local other = company and site_at(me) == site and talk.companion(me, site)
      if not other then return walk(me, random.spot(site)) end
      me.with = other
      return walk(me, other.x + random.uniform(-0.4, 0.4), other.y + random.uniform(-0.4, 0.4))
    end, failed = "stay"},
    "stay",
    function(me, ends, site)
      if company and not me.with and site ~= true then me.with = talk.companion(me, site, 2.5) end
      if me.with then talk.chat(me, me.with, site) end
      local length = spell(about, ends)
      return pastime and pastime(me, length, site, ends) or length
    end,
  }
end

villager.sleep = outing(function(me, _, _, ends)
  me.asleep, me.fumes = true, 0
  return think(me, math.max(ends - now(), 60))
end, 60)
villager.eat = outing(function(me) relieve(me, "hunger") end, 25)
villager.rest = outing(nil, 70)
villager.stroll = outing(nil, 35, true)
villager.visit = outing(nil, 40, true)
villager.club = outing(function(me, _, site)
  if site ~= me.green or not random.chance(0.1) then return end
  local field = all(occupants(site, "villager"), "action", "club")
  local _, best = most(field, function(v) return v.athleticism + random.normal(0, 0.5) end)
  if #field < 5 then return end
  parish.note("contest", "%s outshoots %d others at the butts on %s.", parish.styled(best), #field - 1, site.name)
end, 45, true)
villager.trade = outing(nil, 50, true)
villager.study = outing(nil, 100)
villager.worship = outing(function(me, _, _, ends)
  pay(me, nil, me.purse / 10)
  return math.max(ends - now(), 60)
end, 60)
villager.labour = outing(function(me, length)
  if data.goods[me.career] then me.wares = math.min(2, me.wares + length / hours(80))
  elseif random.chance(length / hours(10)) then pay(nil, me, 1) end
end, 110)
villager.drink = outing(function(me, _, inn)
  local tapster = random.choice(all(occupants(inn, "villager"), "work", inn))
  if random.chance(0.3) then pay(me, tapster, 1) end
end, 40, true)

villager.keep_watch = sequence {
  {function(me)
    me.with, me.asleep = nil, false
    local x, y = door(random.choice(near(me.green or me.home, 40, "house")) or me.home)
    return walk(me, x, y, 0.12)
  end, failed = "listen"},
  "listen",
  function() return random.uniform(10, 40) end,
}

-- What going somewhere costs: the weather on the way, and the walk for slow legs.
local function discomfort(me, site)
  local exposure = indoors(site) and 0.4 or 1.5
  return CHILL[world.weather] * exposure + distance(me, site) / me.pace / hours(1)
end

local function desire(me, site, wish)
  return wish * (0.3 + need(me, "company")) + (site_at(me) == site and 0.4 or 0) - discomfort(me, site)
end

local function at_stage(stage) return function(me) return me.life_stage == stage and open(me.work) end end

local function club_of(me) return #me.clubs > 0 and open(me.clubs[world.day % #me.clubs + 1]) end

-- The home of a sweetheart, a friend or kin, if they are in.
local function host_for(me)
  local host = me.marital_status == "courting" and alive(me.partner) and me.partner
    or random.choice(neighbours(random.chance(0.8) and networks.friends or networks.kin, me))
  if not host or host.home == me.home or host.asleep then return end
  return site_at(host) == host.home and distance(me, host) < 50 and open(host.home)
end

local function devout(me) return me.interest_faith > 25 + 30 * CHILL[world.weather] + me.late / minutes(2) end

local function abed(me) return roof(me) or true end

villager.planner = routine {
  late = function(me) return me.late end,
  {"keep_watch", hours = "21:30-05:00", when = function(me) return me.watchman end},
  {"sleep", hours = "05:00-12:00", when = function(me) return me.watchman and abed(me) end},
  {"sleep", hours = "19:30-05:50", when = function(me) return me.age < 13 and abed(me) end},
  {"sleep", hours = "21:45-05:30", when = abed},
  {"worship", days = "sunday", hours = "09:00-11:00",
    when = function(me) return me.age >= 4 and devout(me) and open(me.temple) end},
  {"eat", when = function(me) return need(me, "hunger") > 0.95 and (site_at(me) == me.work or abed(me)) end},
  {"rest", when = function(me) return me.age < 4 and abed(me) end},
  {"trade", days = "saturday", hours = "08:30-12:00",
    when = function(me) return me.age >= 16 and (me.wares >= 0.6 or me.purse > 45) and me.market end},
  {"study", days = "mon-fri", hours = "07:30-13:00", when = at_stage("student")},
  {"labour", days = "mon-fri", hours = "06:45-16:30", when = at_stage("working")},

  {"rest", when = abed, weight = function(me) return 0.25 + 0.6 * (1 - me.extraversion) + CHILL[world.weather] end},
  {"club", days = "tue, thu, sat", hours = "17:30-21:30", when = club_of,
    weight = function(me) return desire(me, club_of(me), 4) end},
  {"drink", hours = "16:30-21:45", when = function(me) return me.age >= 16 and me.purse > 0 and open(me.inn) end,
    weight = function(me) return desire(me, me.inn, me.interest_ale / 100 + me.extraversion / 2) end},
  {"stroll", hours = "08:00-20:00", when = function(me) return me.green end,
    weight = function(me) return desire(me, me.green, (me.age < 16 and 1 or 0.2) + me.extraversion / 2) end},
  {"visit", hours = "09:00-21:00", when = host_for,
    weight = function(me) return need(me, "company") * (1 + me.feeling) end},
}
