format: 1
name: Auction site
about: Bidders browse a site of English auctions and bid by four tactics. The player can bid too.
script: site.lua
params:
  bidders: {default: 50, type: integer, min: 1}
  auctions: {default: 2, type: integer, min: 1, about: "for each product, which they share equally"}
  products: {default: 5, type: integer, min: 1}
  money: {default: 10, min: 0, about: "what each buyer starts with"}
  reserve: {default: 0, min: 0, about: "the least that a whole unit sells for"}
  raise: {default: 0, min: 0, about: "the least by which a bid must beat the best"}
kinds:
  product:
    fields: {name: string, rarity: number, open: [auction], cleared: number}
  auction:
    fields:
      product: product
      ends: number
      state: [open, sold, unsold]
      best: number
      leader: buyer
      bids: {list: {record: {buyer: buyer, amount: number, time: number}}}
      has_bid: map of bool
      visitors: map of bool
  buyer:
    fields: {money: params.money, goods: number}
  bidder:
    extend: buyer
    fields:
      product: product
      auction: auction
      tactics: {list: {record: {weight: number, k: number, beta: number}}}
    start: stand_by
  clerk:
    fields: {due: [auction], takings: number}
    start: clear
world:
  fields: {player: buyer, clerk: clerk, products: [product]}
until: 120
measures:
  winners: count("bidder", has_goods)
  fair: count("bidder", has_goods) >= params.bidders / 10
  takings: world.clerk.takings
  player_goods: world.player.goods
  stages_each: stages() / params.bidders
view:
  speed: 1
  player: world.player
  status: {your money: world.player.money, your goods: world.player.goods, takings: world.clerk.takings}
  kinds:
    product: {hidden: "true"}
    auction: {hidden: "true"}
    clerk: {hidden: "true"}
    buyer: {colour: purple, label: who(me)}
    bidder:
      colour_by: me.goods > 0 and "has won" or me.action
      colours: {stand_by: grey, choose_product: teal, find_auction: blue, place_bids: orange, has won: green}
  tables:
    products:
      rows: world.products
      search: true
      columns: {name: row.name, rarity: row.rarity, open: "#row.open"}
    auctions:
      of: products
      rows: all("auction", "product", row)
      columns: {ends: time_left(row), best: row.best, leader: who(row.leader)}
    bids:
      of: auctions
      rows: latest_bids(row)
      columns: {time: math.floor(row.time), bidder: who(row.buyer), amount: row.amount}
  inputs:
    - label: Bid
      table: auctions
      to: player
      message: offer
      when: row.state == "open"
      form: {amount: {default: 5, min: 0}}
