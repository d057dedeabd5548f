-- What the other files share: the chronicle, money, and what becomes of the dead.
local parish = {}

function parish.capital(text) return (text:gsub("^%l", string.upper)) end

function parish.chronicle(text, ...)
  text = parish.capital(text:format(...))
  print("  " .. clock() .. "  " .. text)
  emit("chronicle", {text = text})
  world.last_told = now()
  table.insert(world.chronicle, 1, {time = today(), text = text})
  if #world.chronicle > 20 then table.remove(world.chronicle) end
end

-- A small matter is told only if none of its sort has been for a few days.
function parish.note(sort, text, ...)
  if now() < (world.hushed[sort] or 0) then return end
  world.hushed[sort] = now() + days(random.stream("chronicle").uniform(1.5, 5))
  parish.chronicle(text, ...)
end

function parish.styled(v)
  if v.age < 16 then return ("%s (%d)"):format(v.name, v.age) end
  return v.career == "" and v.name or v.name .. " the " .. v.career
end

function parish.counted(n, one, many) return n == 1 and "one " .. one or n .. " " .. (many or one .. "s") end

function parish.listed(names)
  if #names > 4 then return ("%s, %s and %d others"):format(names[1], names[2], #names - 2) end
  return (#names > 1 and table.concat(names, ", ", 1, #names - 1) .. " and " or "") .. names[#names]
end

-- Money is whole pence, and only ever changes hands. Nobody stands for the parish chest.
function parish.pay(from, to, pence)
  pence = math.min(math.floor(pence), from and from.purse or world.chest)
  if from then from.purse = from.purse - pence else world.chest = world.chest - pence end
  if to then to.purse = to.purse + pence else world.chest = world.chest + pence end
end

function parish.part_with(v)
  parish.pay(v, alive(v.partner) and v.partner or neighbours(networks.kin, v)[1], v.purse)
  remove(v)
end

-- The site, if it is there and fit to go into.
function parish.open(site)
  if site and not (is(site, "building") and (site.ruined or site.blaze)) then return site end
end

function parish.roof(me)
  return parish.open(me.home) or parish.open(me.lodging) or parish.open(me.temple) or parish.open(me.inn) or me.green
end

-- The grown person whom someone believes likeliest to help, of those who pass a test.
function parish.likely_helper(me, test)
  return all(likely_allies(me), function(v) return v.age >= 16 and test(v) end)[1]
end

return parish
