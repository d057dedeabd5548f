-- Where each experiment's agents start, as {row, column}.
local starts = {
  single = {[params.agent] = {{0, 4}, {1, 1}, {1, 9}, {2, 1}, {2, 9}, {3, 5}, {5, 4}, {6, 6}, {8, 1}, {8, 7}}},
  corners = {
    human = {{0, 8}, {1, 0}, {5, 4}, {8, 9}, {9, 1}},
    monster = {{0, 0}, {0, 9}, {5, 5}, {9, 0}, {9, 9}},
    plain_alien = {{0, 1}, {1, 9}, {5, 6}, {8, 0}, {9, 8}},
  },
  trios = {
    human = {{2, 8}, {3, 1}, {5, 4}, {7, 1}, {7, 7}},
    monster = {{3, 2}, {3, 8}, {6, 4}, {7, 2}, {7, 6}},
    plain_alien = {{2, 2}, {3, 9}, {4, 4}, {8, 2}, {8, 6}},
  },
  explorer = {[params.agent] = {{5, 5}}},
  explorers = {[params.agent] = {{0, 0}, {0, 5}, {0, 9}, {4, 0}, {4, 5}, {4, 9}, {9, 0}, {9, 5}, {9, 9}}},
}

function setup()
  for _, element in ipairs {"heat", "pressure", "wetness"} do
    layers[element]:fill(function(x, y) return terrain(x, y, element) end)
  end
  for kind, cells in pairs(starts[params.experiment]) do
    for _, cell in ipairs(cells) do place(spawn(kind), cell[2], cell[1]) end
  end
end

-- Below 0.1, however the sum rounds.
function comfortable(me) return discomfort(me) < 0.1 - 1e-9 end
