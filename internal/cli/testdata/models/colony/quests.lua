local function open(me, quest)
  return me.quest == "" and not me.finished[quest.id] and (not quest.after or me.finished[quest.after])
end

function offers()
  local list = {}
  for _, quest in pairs(data.quests) do
    if open(world.player, quest) then table.insert(list, quest) end
  end
  return list
end

function finished()
  local n = 0
  for _ in pairs(world.player.finished) do n = n + 1 end
  return n
end

local function close(me, result)
  emit("quest", {quest = me.quest, result = result})
  cancel(me.deadline)
  me.quest = ""
end

player.planner = false

function player.on.buy(me, shop, n) start(me, "trade", nil, shop, shop.sells, n) end

function player.on.accept(me, id)
  if open(me, data.quests[id]) then me.quest, me.deadline = id, after(data.quests[id].within, me, "expired") end
end

function player.on.expired(me) close(me, "failed") end

function player.on.traded(me)
  local quest = data.quests[me.quest]
  if not quest or me:has(quest.item) < quest.count then return end
  me:gain(quest.item, -quest.count)
  me.gold, world.paid_out = me.gold + quest.reward, world.paid_out + quest.reward
  me.finished[quest.id] = true
  close(me, "done")
end
