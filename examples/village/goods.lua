-- What each trade brings to market, and what it usually fetches in pence.
return {
  farmer = {"a sack of barley", 6}, shepherd = {"a fleece", 8}, weaver = {"a bolt of cloth", 12}, smith = {"a ploughshare", 18},
  baker = {"a basket of loaves", 4}, brewer = {"a cask of ale", 9}, carpenter = {"an oak chest", 15}, cobbler = {"a pair of boots", 10},
  hunter = {"a haunch of venison", 12}, woodcutter = {"a load of firewood", 5}, miller = {"a sack of flour", 8},
  merchant = {"a pound of pepper", 20}, healer = {"a pot of salve", 7},
}
