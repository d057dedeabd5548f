local market = require "market"
require "bidder"

function setup()
  world.clerk, world.player = spawn("clerk"), spawn("buyer")
  for i = 1, params.products do
    local product = spawn("product", {name = "product " .. i, rarity = random.uniform(1, 2)})
    world.products[i] = product
    for _ = 1, params.auctions do market.open(product, random.uniform(60, 120)) end
  end
  for _ = 1, params.bidders do spawn("bidder"):choose_tactics() end
end

-- The clerk sleeps until the next auction ends. A new one that ends sooner interrupts it.
clerk.clear = action {
  prepare = function(me) return me.due[1] and math.max(0, me.due[1].ends - now()) or math.huge end,
  act = function(me) market.clear(table.remove(me.due, 1)) end,
  recover = 0,
}

-- Outside input: the player bids in the auction that ends soonest, or in the nth.
function buyer.on.bid(me, product, amount, nth)
  local auction = world.products[product] and world.products[product].open[nth or 1]
  local taken = auction ~= nil and amount <= me.money and market.bid(auction, me, amount)
  emit("player_bid", {product = product, amount = amount, taken = taken})
end

function has_goods(me) return me.goods > 0 end
