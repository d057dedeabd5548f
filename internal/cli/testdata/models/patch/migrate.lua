require "game"

function migrate(me, old)
  if old.mood then me.temper = old.mood < 1 and "sour" or "content" end
end
