-- On Saturday mornings each market sells lots by open outcry, until noon.
local parish, goods = require "parish", data.goods

function market.on.market_day(me)
  me.lots, me.best = 0, nil
  start(me, "auction")
end

-- Takes a bid if it beats the last and can be paid.
function market.offer(me, bidder, pence)
  if not me.seller or pence <= me.price or pence > bidder.purse then return false end
  me.price, me.leader = pence, bidder
  say(bidder, pence .. " pence!", 1, 30)
  return true
end

local function open_lot(me)
  local crowd = occupants(me, "villager")
  local seller = random.choice(all(crowd, function(v) return v.wares >= 0.6 and goods[v.career] end))
  if not seller then return end
  me.seller, me.goods, me.usual = seller, goods[seller.career].lot, goods[seller.career].pence
  me.price, me.leader, me.limits = math.floor(me.usual / 2), nil, {}
  for _, v in ipairs(random.sample(crowd, 8)) do
    local worth = me.usual * (0.3 + need(v, "goods")) * random.lognormal(0, 0.3)
    if v.career ~= seller.career and v.age >= 16 then me.limits[v] = worth end
  end
end

local function take_bid(me)
  local pence, willing = me.price + math.ceil(me.price / 8), {}
  for v, limit in pairs(me.limits) do
    if alive(v) and v ~= me.leader and pence <= math.min(limit, v.purse) then table.insert(willing, v) end
  end
  return #willing > 0 and me:offer(random.choice(willing), pence)
end

local function knock_down(me)
  local seller, buyer = me.seller, me.leader
  me.seller = nil
  if not (alive(seller) and alive(buyer)) or buyer.purse < me.price then return end
  parish.pay(buyer, seller, me.price)
  seller.wares, me.lots, world.lots_sold = math.max(0, seller.wares - 1), me.lots + 1, world.lots_sold + 1
  emit("sale", {goods = me.goods, pence = me.price, seller = seller, buyer = buyer})
  local told = ("%s pays %s %d pence for %s"):format(buyer.name, seller.name, me.price, me.goods)
  if buyer == world.player then parish.chronicle("%s.", told) else relieve(buyer, "goods", 0.5) end
  local heat = me.price / me.usual
  if not me.best or heat > me.best.heat then me.best = {heat = heat, told = told} end
end

market.auction = sequence {
  function() return time_until(9.25) end,
  "lot",
  function(me)
    if select(2, calendar()) >= 12 then return jump(me, "close") end
    open_lot(me)
    return minutes(1)
  end,
  "bids",
  function(me)
    if not me.seller then return jump(me, "lot") end
    return random.uniform(10, 30)
  end,
  function(me) if take_bid(me) then jump(me, "bids") end end,
  {function(me) return wait(me, "raised", minutes(1)) end, done = "bids"}, -- going, going
  function(me) knock_down(me) jump(me, "lot") end,
  "close",
  function(me)
    if me.best and me == all("market")[1] then
      parish.chronicle("%s sells %s. After the hottest bidding, %s.", me.name, parish.counted(me.lots, "lot"), me.best.told)
    end
  end,
  next = false,
}
