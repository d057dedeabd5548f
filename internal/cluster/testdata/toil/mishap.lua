return {
  happen = function() error("the rope broke") end,
}
