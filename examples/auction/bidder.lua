local market = require "market"

local TIME, AUCTIONS, BARGAIN, DESPAIR = 1, 2, 3, 4

-- The weights are the gaps between three random cuts of a unit length.
function bidder.choose_tactics(me)
  local cuts = {random.uniform(), random.uniform(), random.uniform(), 1}
  table.sort(cuts)
  for tactic = TIME, DESPAIR do
    local beta = random.uniform(0, tactic == BARGAIN and 1 or 1000)
    me.tactics[tactic] = {weight = cuts[tactic] - (cuts[tactic - 1] or 0), k = random.uniform(), beta = beta}
  end
end

-- A tactic moves from low to high as a ratio goes from 0 to 1.
local function pull(tactic, ratio, low, high)
  local k = tactic.k
  return tactic.weight * (low + (k + (1 - k) * ratio ^ (1 / tactic.beta)) * (high - low))
end

local function offer(me)
  local product, tactics, worth, time = me.product, me.tactics, me.money * market.share, now() / 120
  local going = 0 -- the best bids, each weighed by how far its auction has run
  for _, auction in ipairs(product.open) do going = going + auction.best * now() / auction.ends end
  going = going / #product.open
  return pull(tactics[TIME], time, 0, worth) + pull(tactics[AUCTIONS], product.cleared / params.auctions, 0, worth)
    + pull(tactics[BARGAIN], time, going, worth) + pull(tactics[DESPAIR], time, going, worth)
end

local function interested(me, auction)
  return auction ~= nil and auction.state == "open" and auction.leader ~= me and auction.best <= me.money * market.share
    and not (auction.has_bid[me] and random.chance(0.3))
end

local function appeal(product) return (0.1 + 0.9 * product.rarity) * random.uniform(1, 2) end

local function moment() return random.exp(1) end

bidder.stand_by = action {act = moment, next = "choose_product"}

bidder.choose_product = action {
  prepare = moment, act = moment, recover = moment,
  finish = function(me)
    local _, favourite = most(world.products, appeal)
    me.product = favourite
    return moment()
  end,
  next = function(me, outcome) return outcome == "done" and "find_auction" or "stand_by" end,
  on = {won = function(me, product) if product == me.product then interrupt(me) end end},
}

bidder.find_auction = action {
  prepare = moment, act = moment, recover = moment,
  finish = function(me)
    local soonest = me.product.open[1]
    me.auction = interested(me, soonest) and soonest or nil
    return moment()
  end,
  next = function(me, outcome)
    if outcome ~= "done" or not me.auction then return "stand_by" end
    me.auction.visitors[me] = true
    return "place_bids"
  end,
  on = bidder.choose_product.on,
}

bidder.place_bids = action {
  prepare = moment, act = moment, recover = moment,
  finish = function(me)
    if me.auction.state == "open" then market.bid(me.auction, me, offer(me)) end
    return moment()
  end,
  next = function(me, outcome)
    if outcome == "done" and interested(me, me.auction) then return nil end
    me.auction.visitors[me] = nil
    return "stand_by"
  end,
  on = {closed = interrupt},
}
