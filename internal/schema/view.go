package schema

import (
	"maps"
	"slices"
)

// The choices of a view.
var (
	Shapes   = Choices{"person", "dot", "animal", "bird", "fish", "square", "diamond", "star"}
	Poses    = Choices{"work", "strike", "duck", "stand"}
	Patterns = Choices{
		"plain", "grass", "trees", "crops", "road", "paving", "planks", "sand", "mud", "water", "wall", "rock", "roof", "fire", "ash",
	}
	// NamedKeys are the keys of the keyboard that are not one character.
	NamedKeys = Choices{"up", "down", "left", "right", "enter", "space"}
	// Colours are those that have a name.
	Colours = map[string]string{
		"red": "#c8503f", "orange": "#e08a3c", "yellow": "#e2bc4a", "green": "#5d9c59", "teal": "#369a96", "blue": "#4a7fc1",
		"purple": "#8768b8", "pink": "#d47aa0", "brown": "#8d6546", "grey": "#8b9098", "white": "#f4f1e8", "black": "#2b2d33",
	}
)

var view = Table{
	{"speed", period, "The simulated time that passes in a real second."},
	{"player", lua, "The agent that is marked, and is followed when nobody is selected."},
	{"clock", lua, "The time in words."},
	{"status", each(lua), "Figures that stand over the world."},
	{"kinds", each(either{colour, kindView}), "How each kind is drawn."},
	{"tiles", each(either{Patterns, colour, tileView}), "How each type of tile is drawn."},
	{"layers", each(either{colour, layerView}), "How each layer of numbers is drawn."},
	{"truth", each(lua), "For each layer of belief, whether a really is so to b."},
	{"inputs", list(input), "Keys, buttons and forms that send messages."},
	{"tables", each(table), "Lists that the user can search and choose from."},
	{"field", Table{{"runs", wholeIn(2, 1000), "How many runs."}, colourBy, colours, colourRange}, "Many runs side by side."},
}

var (
	colour      = loose("a colour", slices.Sorted(maps.Keys(Colours))...)
	oneColour   = Key{"colour", colour, `A colour's name, or "#rrggbb" in quotes.`}
	colourBy    = Key{"colour_by", lua, "A field or an expression, whose value chooses the colour."}
	colours     = Key{"colours", either{list(colour), each(colour)}, "A colour for each value or span, or a list that is spread over the range."}
	colourRange = Key{"range", list(amount), "[low, high] for a list of colours."}
)

var kindView = Table{
	oneColour, colourBy, colours, colourRange,
	{"shape", Shapes, "What it is drawn as, unless its body has a sprite."},
	{"size", amount, "Its width in tiles."},
	{"label", lua, "The text beside it. By default, the field called name."},
	{"bar", lua, "A number from 0 to 1, shown as a bar."},
	{"faint", lua, "Whether it is drawn faintly."},
	{"hidden", lua, "Whether it is left out."},
	{"poses", each(Poses), "With no map, how each action is acted out."},
}

var tileView = Table{oneColour, {"pattern", Patterns, "Its texture."}}

var layerView = Table{oneColour, colours, colourRange, {"shown", truth, "Whether it is shown at first. True by default."}}

var input = Table{
	{"label", text, "The text on its button. By default, the message."},
	{"key", loose("a key", NamedKeys...), "One character, or up, down, left, right, enter or space."},
	{"to", text, "Who gets the message: a kind, a field of the world, or clicked. By default, the world."},
	{"message", text, "The message that it sends."},
	{"click", text, "tile, or a kind: what is clicked, which gives the first arguments."},
	{"table", text, "The table whose chosen row is the first argument."},
	{"when", lua, "Whether it can be used: an expression over x and y, me, or row."},
	{"args", list(lua), "Such expressions, in place of those first arguments."},
	{"form", each(param), "Asks for further arguments, each declared as a param is."},
}

var table = Table{
	{"rows", lua, "An expression that gives a list."},
	{"of", text, "An earlier table, whose chosen row is given to rows."},
	{"columns", each(lua), "An expression over row for each heading."},
	{"search", truth, "Adds a box that keeps the rows with some text in a cell."},
}
