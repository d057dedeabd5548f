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

local function bid(me, product, auction, amount)
  local taken = auction ~= nil and amount <= me.money and market.bid(auction, me, amount)
  emit("player_bid", {product = product, amount = amount, taken = taken})
end

-- Outside input: the player bids in a product's auction that ends soonest, or in its nth.
function buyer.on.bid(me, product, amount, nth)
  bid(me, product, world.products[product] and world.products[product].open[nth or 1], amount)
end

-- The viewer's form names the auction itself.
function buyer.on.offer(me, auction, amount) bid(me, auction.product.name, auction, amount) end

function has_goods(me) return me.goods > 0 end

-- For the viewer's tables.
function who(buyer) return buyer == world.player and "you" or buyer and "bidder " .. buyer.id end

function time_left(auction) return auction.state == "open" and ("in %d s"):format(math.ceil(auction.ends - now())) or auction.state end

function latest_bids(auction)
  local bids = {}
  for i = #auction.bids, 1, -1 do table.insert(bids, auction.bids[i]) end
  return bids
end
