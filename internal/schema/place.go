package schema

import "slices"

// The choices of a map, and of what stands on it. The first of each is the default,
// except that Zones and Spreads are in the order of town.Zone and tactics.Spread.
var (
	Directions = Choices{"8", "4"}
	Axes       = Choices{"x", "y"}
	Paths      = Choices{"grid", "mesh"}
	SmellLaws  = Choices{"power", "inverse"}
	Zones      = Choices{"centre", "streets", "outskirts"}
	Spreads    = Choices{"westward", "crosswise", "all_round"}
)

var worldMap = Table{
	{"file", file, "A Tiled, LDtk, Moving AI or text map."},
	{"level", text, "The level of an LDtk project, by name."},
	{"text", text, "A drawing of the map, with a character for each tile."},
	{"size", either{amount, point}, "[width, height] of open floor, or one number for both."},
	{"town", either{truth, town}, "Lays out a town to fit the sites, if there is no file."},
	{"legend", each(either{text, legend}), "The type of tile for each character of a drawing."},
	{"types", each(tileType), "Types of tile, beside the standard ones."},
	{"default", text, "The type of the tiles that no rule matches. By default, floor."},
	{"tiles", list(slices.Concat(tileRule, match)), "Rules that each give a type to the tiles under what they match."},
	{"layers", either{list(text), each(either{amount, layerFile, match})}, "Layers with a number for each tile: one value, a file, or a rule."},
	{"spawn", list(slices.Concat(spawnRule, match)), "Rules that each spawn a kind for the file's objects."},
	{"areas", list(slices.Concat(area, match)), "Roadblocks and weighted ground, for mesh paths and the senses."},
	{"directions", Directions, "The number of ways to step from a tile."},
	{"wrap", either{Axes, flag}, "Whether opposite borders join: both ways, or along one axis."},
}

var town = Table{
	{"road", text, "The type of tile for the lanes. By default road, or else the map's default."},
	{"water", text, "The type of tile for streams. By default, water."},
	{"tree", text, "The type of tile for trees. By default, tree."},
	{"seed", amount, "The layout's own seed. 1 by default."},
}

var legend = Table{
	{"tile", text, "The type of tile. By default, the map's default."},
	{"spawn", text, "A kind to spawn there."},
	spawnFields,
}

var tileType = Table{
	{"cost", either{amount, each(amount)}, "The seconds to cross at speed 1: for the ground, or for each way of moving that can enter."},
	{"opaque", truth, "Whether it blocks sight, smell and sound."},
	{"attributes", each(anything{}), "Values of your own, which terrain(x, y, name) reads."},
}

// match has the conditions of a rule over a map's file.
var match = Table{
	{"layer", text, "Matches a layer or group, by name or by its whole path."},
	{"class", text, "Matches a class, a tag, or an IntGrid value's identifier."},
	{"name", text, "Matches an object's name."},
	{"property", text, "Matches whatever has this property."},
	{"equals", anything{}, "The value that the property must have."},
	{"tileset", text, "Matches the tiles from this set."},
	{"values", either{whole, list(whole)}, "Matches IntGrid values, or tile ids as the editor shows them."},
}

var (
	tileRule    = Table{{"type", text, "The type of tile. By default, the value of the matched property."}}
	spawnRule   = Table{{"kind", text, "The kind to spawn."}, spawnFields}
	spawnFields = Key{"fields", each(anything{}), "Values for the fields of what is spawned."}
)

var layerFile = Table{
	{"file", file, "A CSV or ESRI grid of numbers."},
	{"missing", amount, "The number for cells that the file leaves empty."},
	{"scale", amount, "Multiplies every number."},
}

var area = Table{
	{"cost", amount, "What crossing it costs. An area with none is a roadblock."},
	{"outline", list(point), "Its corners, each as [x, y]. Without them, it is a rule over the file's objects."},
}

var site = Table{
	{"tile", text, "The type of tile that its area is given. One that cannot be walked on makes it a building."},
	{"for", texts, "households, or types of the society's places. A generated town has a site for each."},
	{"hosts", texts, "More types of place that meet there, and get no site of their own."},
	{"count", amount, "So many more in each district of a generated town."},
	{"size", either{amount, point}, "Its width along the street and its depth, in a generated town. [3, 2] by default."},
	{"zone", Zones, "Where a generated town puts it. By default, streets."},
}

var body = Table{
	{"moves", loose("a way of moving", "ground", "water", "air"), "Its way of moving: any that a type of tile has a cost for."},
	{"speed", trait, "Tiles a second, or the name of a number field. 1 by default."},
	{"slope", amount, "The steepest rise or fall in the elevation layer that it takes, for each tile."},
	{"paths", Paths, "Whether it goes from tile to tile, or at any angle."},
	{"sight", trait, "How many tiles it sees, or the name of a number field."},
	{"look", period, "The time between looks. Half a second by default."},
	{"feel", amount, "How many tiles away it notices a cell change."},
	{"sprite", sprite, "Its picture, for whoever draws the world."},
	{"cone", amount, "The degrees that it sees from edge to edge. 360 by default."},
	{"odour", trait, "How strongly it smells, or the name of a number field."},
	{"scent", text, "What it smells of. By default, the name of its kind."},
	{"noise", trait, "Its loudness for each tile a second that it walks at, or the name of a number field."},
	{"hearing", trait, "Multiplies the distance at which it hears. 1 by default, and 0 is deaf."},
}

var sprite = Table{
	{"image", file, "The picture, with its frames side by side."},
	{"frames", whole, "How many frames it has. 1 by default."},
	{"rate", number, "Frames a second. 8 by default."},
}

var senses = Table{
	{"smell", Table{
		{"law", SmellLaws, "An odour o at a distance d is o/fade^d by the power law, and o/(fade·d) by the inverse."},
		{"fade", amount, "How fast an odour fades. 2 by default."},
		{"range", amount, "The most tiles that a smell carries. 12 by default."},
	}, "How smell travels."},
	{"sound", Table{
		{"through", amount, "The share that an obstacle lets through, from 0 to 1."},
		{"tiles", each(amount), "The same for single types of opaque tile."},
		{"speech", flag, "Whether say travels as a sound, with its range as the loudness."},
		{"range", amount, "The most tiles that a sound carries. 24 by default."},
	}, "How sound travels."},
}

var cellLayer = Table{
	{"file", file, "The CD++ model."},
	{"events", file, "Events for the model's inputs."},
	{"space", text, "The cell space that the layer shows. By default, the first."},
	{"port", text, "The port that the layer shows. By default the first neighbour port, or else out."},
	{"plane", either{whole, list(whole)}, "The coordinates after the row and the column."},
	{"scale", amount, "The world's seconds for each of the model's. 1 by default."},
	{"as_cdpp", flag, "Whether to reproduce CD++'s slips in reading the model."},
	{"tiles", each(text), "The type of tile for a value, or for a range such as 1..5."},
	aboutEntry,
}

var reactive = Table{
	{"every", period, "The time between steps. A second by default."},
	{"weights", each(amount), "What each layer adds to its discomfort. A negative weight attracts."},
	{"fatal", amount, "The discomfort at which it dies."},
	{"worst", amount, "The highest score of a tile that it will step into."},
	{"desire", Table{
		{"layer", text, "The layer that holds the desire. By default, desire."},
		{"goals", list(point), "The tiles that desire spreads from, each as [x, y]."},
		{"spread", either{Spreads, computed}, "The directions in which it spreads. By default, all_round."},
		{"share", amount, "How much of a neighbour's desire a tile takes. 0.7 by default."},
	}, "A pull towards goals."},
	{"drive", amount, "How much desire counts against discomfort, from 0 to 1. 0.5 by default."},
	{"explore", Table{
		{"layer", text, "The layer that marks what has been seen. By default, explored."},
		{"radius", amount, "How many tiles round it are revealed. 1 by default."},
	}, "Lifts a fog of war as it goes."},
}
