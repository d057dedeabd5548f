format: 1
name: Colony
about: Colonists gather, sell and eat, and leave if they go hungry. The player shops and takes quests.
script: main.lua
until: 6d

params:
  colonists: {default: 8, type: integer, min: 1}
  bread_price: {default: 5, min: 1}
  meal_gap: 10h

data:
  items: {file: items.csv, key: item}
  quests: {file: quests.json, key: id}

map:
  types: {field: {cost: 1.5}, grove: {cost: 2}}
  legend:
    ".": floor
    "~": water
    f: field
    g: grove
    B: {spawn: shop, fields: {name: Bakery, sells: bread}}
    C: {spawn: shop, fields: {name: Carpenter, sells: axe}}
    "@": {spawn: player}
  text: |
    gggg......~~..ffff
    ggg.......~~..ffff
    gg...B........ffff
    .........@~~......
    ....C.....~~......

kinds:
  person:
    fields: {gold: 10, bag: map of number, patience: 30m}
    body: {speed: 0.02}
  colonist:
    extend: person
    fields: {goods: [wheat, wood], missed: 0, temper: [content, sour], skill: 0}
    needs: {hunger: params.meal_gap}
  player:
    extend: person
    fields: {quest: string, deadline: number, finished: map of bool}
  shop:
    fields: {name: string, sells: string, gold: 60, stock: 6, inputs: 0}
    resources: {counter: 1}
    start: produce

world:
  fields: {player: player, bakery: shop, carpenter: shop, paid_out: 0}

measures:
  stayed: count("colonist") / params.colonists
  quests: finished()
  player_gold: world.player.gold
  money: sum("person", "gold") + sum("shop", "gold") - world.paid_out
  sour: count("colonist", "temper", "sour")
  skilled: count("colonist", function(c) return c.skill > 0 end)

view:
  player: world.player
  inputs:
    - {label: Buy, click: shop, to: player, message: buy, form: {count: 1}}
    - {label: Accept, table: quests, to: player, message: accept, args: [row.id]}
  tables:
    quests: {rows: offers(), columns: {title: row.title, reward: row.reward}}
