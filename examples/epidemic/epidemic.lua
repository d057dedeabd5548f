local contacts = networks.contacts

function setup()
  if contacts.has_file then
    load_links(contacts, "person", "name")
  else
    for i = 1, params.people do spawn("person", {name = tostring(i)}) end
    generate(contacts, "person", "random", params.degree)
  end
  local first = params.first == "" and by_id(1) or all("person", "name", params.first)[1]
  assert(first, "nobody has the id '" .. params.first .. "'").state = "ill"
end

function person.spread(me)
  for _, other in ipairs(neighbours(contacts, me)) do
    if other.state == "well" and random.chance(params.chance) then other.state = "exposed" end
  end
  me.state = "recovered"
end

function person.commit(me) me.state = "ill" end
