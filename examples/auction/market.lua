-- The rules of the site. Every auction opens at time 0 and sells the same share of a unit.
local market = {share = 1 / params.auctions}

local function insert_by_end(list, auction)
  local place = #list + 1
  while place > 1 and list[place - 1].ends > auction.ends do place = place - 1 end
  table.insert(list, place, auction)
  return place
end

function market.open(product, ends)
  local auction = spawn("auction", {product = product, ends = ends})
  insert_by_end(product.open, auction)
  if insert_by_end(world.clerk.due, auction) == 1 then interrupt(world.clerk) end
end

function market.bid(auction, buyer, amount)
  if auction.state ~= "open" or amount <= auction.best or auction.leader and amount < auction.best + params.raise then
    return false
  end
  auction.best, auction.leader, auction.has_bid[buyer] = amount, buyer, true
  table.insert(auction.bids, {buyer = buyer, amount = amount, time = now()})
  return true
end

-- The leader pays if it still can, and if its bid meets the reserve.
function market.clear(auction)
  local product, winner, price = auction.product, auction.leader, auction.best
  table.remove(product.open, 1)
  product.cleared, auction.state = product.cleared + 1, "unsold"
  if winner and price <= winner.money and price >= params.reserve * market.share then
    auction.state = "sold"
    winner.money, winner.goods = winner.money - price, winner.goods + market.share
    world.clerk.takings = world.clerk.takings + price
    send(winner, "won", product)
    emit("sale", {product = product.name, buyer = winner, price = price, bids = #auction.bids})
  end
  for visitor in pairs(auction.visitors) do send(visitor, "closed") end
end

return market
