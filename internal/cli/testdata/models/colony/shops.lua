local function price(item) return item == "bread" and params.bread_price or data.items[item].price end

function person.has(me, item) return me.bag[item] or 0 end
function person.gain(me, item, n) me.bag[item] = me:has(item) + n end

shop.produce = action {
  act = "1h",
  finish = function(me)
    local needs = data.items[me.sells].needs
    if me.inputs >= needs then me.inputs, me.stock = me.inputs - needs, me.stock + 3 end
  end,
}

-- Buys n of an item, or for a negative n sells.
local function deal(me, shop, item, n)
  local cost = n * price(item)
  if me.gold < cost or shop.gold < -cost or shop.stock < n then return send(me, "refused") end
  if n > 0 then shop.stock = shop.stock - n else shop.inputs = shop.inputs - n end
  me.gold, shop.gold = me.gold - cost, shop.gold + cost
  me:gain(item, n)
  emit("sale", {shop = shop.name, item = item, count = n})
  send(me, "traded")
end

person.trade = sequence {
  function(me, _, shop) return walk(me, shop) end,
  {function(me, _, shop) return request(me, shop.counter, me.patience) end, timeout = "leave"},
  "5m",
  function(me, _, shop, item, n)
    release(me, shop.counter)
    deal(me, shop, item, n)
  end,
  "leave",
}
