local town = ({
  small = {people = 1000, radius = 1, needed = 3},
  large = {people = 8000, radius = 2, needed = 8},
})[params.size]

function setup()
  for i = 1, town.people do
    place(spawn("person", {group = i % 2}), random.free_tile("person"))
  end
end

function person.look_round(me)
  me.happy = count_around(me, town.radius, "person", "group", me.group) >= town.needed
  if not me.happy then place(me, random.free_tile("person")) end
end
