-- Fire. The cell model in fire.ma spreads it; here it is noticed, fled and fought.
local parish = require "parish"
local chronicle, counted, ground = parish.chronicle, parish.counted, layers.fire
local TIMBER, BURNING, ASH = 1, 2, 3
local flames = {}

function flames.build()
  for _, site in ipairs(all("building")) do ground:fill(TIMBER, site) end
end

function flames.kindle(site, stream)
  local at = stream.choice(ground:find(TIMBER, site))
  if at then ground:set(at[1], at[2], BURNING) end
end

-- Where and when fires start has a stream of its own, so runs with other params meet the same fires.
function flames.plan_week()
  local stream, nights = random.stream("fire"), math.max(1, math.min(7, math.floor(params.days) - world.day + 1))
  for _ = 1, params.fires do
    after(days(stream.integer(0, nights - 1)) + time_until(23) + hours(stream.uniform(0, 4.5)), world, "ember")
  end
end

function world.on.ember()
  local stream = random.stream("fire")
  local careless = stream.choice("villager")
  if careless and parish.open(careless.home) then flames.kindle(careless.home, stream) end
end

local function catch(site)
  local other = nearest(site, 12, "blaze")
  local f = other and other.fire or spawn("fire", {origin = site.name})
  if not other then chronicle("Fire takes hold in %s.", site.name)
  elseif f.blazes < 3 and #ground:find(ASH, site) == 0 then chronicle("Sparks carry it to %s.", site.name) end
  f.blazes, site.blaze = f.blazes + 1, spawn("blaze", {site = site, fire = f})
  place(site.blaze, door(site))
  for _, v in ipairs(near(site, 60, "villager")) do -- nobody walks on into it
    if walking(v) and not v.danger then start(v, "think_again") end
  end
end

function world.on.cell_changed(_, _, value, x, y)
  local site = value == BURNING and site_at(x, y)
  if is(site, "building") and not site.blaze then catch(site) end
end

local function tell_of(f)
  world.fires, world.safe_fires = world.fires + 1, world.safe_fires + (#f.dead == 0 and 1 or 0)
  local how = f.helpers > 0 and "is beaten by " .. counted(f.helpers, "pair") .. " of hands" or "burns itself out"
  local toll = #f.dead == 0 and " and no life" or ". It has killed " .. parish.listed(f.dead)
  chronicle("The fire %s, with %s lost%s.", how, f.lost > 0 and counted(f.lost, "building") or "no building", toll)
  emit("fire", {origin = f.origin, lost = f.lost, dead = #f.dead, helpers = f.helpers})
  remove(f)
end

local function go_out(me)
  local site, f = me.site, me.fire
  site.blaze, site.ruined, f.blazes = nil, #ground:find(ASH, site) > #ground:find(TIMBER, site), f.blazes - 1
  f.lost = f.lost + (site.ruined and 1 or 0)
  cancel(site, "mended")
  after(days(site.ruined and random.integer(4, 8) or 1) + time_until(random.uniform(12, 18)), site, "mended")
  remove(me)
  if f.blazes == 0 then tell_of(f) end
  if site.ruined then broadcast("villager", "burnt_out", site) end
end

function building.on.mended(me)
  if me.blaze then return end
  if me.ruined then parish.note("mended", "The neighbours finish rebuilding %s.", me.name) end
  me.ruined = false
  ground:fill(TIMBER, me)
end

local function choke(v, me)
  v.fumes = v.fumes + me.flames * random.uniform(0, v.asleep and 2 or 0.5)
  if v.fumes < 90 then return end
  table.insert(me.fire.dead, parish.styled(v))
  table.insert(world.mourned, v.name)
  world.fire_deaths = world.fire_deaths + 1
  emit("death", {name = v.name, age = v.age, cause = "fire"})
  kill_person(v)
  parish.part_with(v)
end

-- The waking see flames or smell smoke. A sleeper needs a lot of smoke, and luck.
local function notices(v, me)
  local smoke = smell(v, "smoke")
  if v.asleep then return v.age >= 4 and distance(v, me) < 5 and random.chance(0.001 * smoke) and "wakes coughing" end
  return me.flames > 2 and sees(v, me) and "sees the flames" or smoke > 0.25 and "smells smoke"
end

blaze.burn = action {
  act = function(me)
    me.flames = #ground:find(BURNING, me.site)
    if me.flames == 0 then return go_out(me) end
    for _, v in ipairs(occupants(me.site, "villager")) do choke(v, me) end
    for _, v in ipairs(near(me, 10, "villager")) do
      local how = v.danger ~= me and notices(v, me)
      if how and me.fire.finder == "" then
        me.fire.finder = v.name
        chronicle("%s%s %s, and raises the cry.", v.name, v.watchman and ", on watch," or "", how)
      end
      if how then send(v, "alarm", me) end
    end
    return minutes(1)
  end,
}

function blaze.douse(me)
  local at = random.choice(ground:find(BURNING, me.site))
  if at and random.chance(0.06) then ground:set(at[1], at[2], ASH) end
end

-- The homeless lodge with the surest friend that they have, or else at the church.
function villager.on.burnt_out(me, site)
  if me.home ~= site then return end
  local host = parish.likely_helper(me, function(v) return parish.open(v.home) end)
  me.lodging = host and host.home
  if host and site.name == me.name .. "'s house" then chronicle("%s takes in %s.", host.name, me.name) end
end

return flames
