package schema

import "slices"

// World is a scenario's world.yaml.
var World = Table{
	{"format", wholeIn(1, 1), "The version of this format, which is 1."},
	{"name", text, "The scenario's name, for people."},
	aboutEntry,
	{"script", file, "The Lua file. Its setup() makes the first agents."},
	{"params", each(param), "Values that scripts read as params.NAME, and that users change with --set."},
	{"data", each(either{file, data}), "Tables and JSON files that scripts read as data.NAME."},
	{"kinds", each(kind), "The kinds of agent."},
	{"objects", each(kind), "Kinds that lie on the map, and can be stepped on and carried."},
	{"sites", each(slices.Concat(kind, site)), "Kinds that stand for a rectangle of the map with a purpose."},
	{"world", Table{fields, start, aboutEntry}, "The world, which is an agent like the others."},
	{"map", either{file, worldMap}, "The ground that agents stand on."},
	{"cells", each(either{file, cellLayer}), "Cell models, each of which drives the layer of its name."},
	{"senses", senses, "How smell and sound travel."},
	{"resources", each(resource), "Servers, containers and stores that agents queue for."},
	{"tallies", either{list(text), each(Table{aboutEntry})}, "Statistics of the numbers that scripts observe."},
	{"levels", either{list(text), each(amount)}, "Statistics of numbers that hold over time, with their first values."},
	{"networks", either{list(text), each(either{file, network})}, "Graphs of weighted links between agents."},
	{"society", either{SocietyPresets, computed, WorldSociety}, "The population that agents are spawned from."},
	{"beliefs", minds, "What agents believe of each other."},
	{"tactics", tactics, "Influence maps, fuzzy rules and alliances."},
	{"lockstep", lockstep, "Phases that run for all of a kind's agents at each tick."},
	{"warmup", period, "The time before which statistics count nothing."},
	{"until", period, "The time at which a run ends."},
	{"stop", lua, "A Lua condition that ends the run. It is checked after every event."},
	{"measures", each(lua), "Lua expressions that are read when the run ends."},
	{"record", each(record), "Tables that are sampled on a schedule, for --tables and the viewer."},
	{"limits", limits, "Bounds that end a runaway model with an error."},
	{"view", view, "How the viewer shows the scenario, and lets it be played."},
}

// ParamTypes are the types that a param may declare.
var ParamTypes = Choices{"number", "integer", "bool", "string", "choice", "path"}

var param = either{text, list(text), Table{
	{"default", text, "Its value unless the user sets another."},
	{"type", ParamTypes, "By default, the type of its default."},
	{"min", number, "The least that it may be set to."},
	{"max", number, "The most that it may be set to."},
	{"choices", list(text), "The strings that it may be. The first is the default."},
	aboutEntry,
}}

var kind = Table{
	{"extend", text, "Another kind, whose fields, actions, handlers and functions this one has too."},
	fields,
	start,
	{"body", body, "How it moves and senses, on a map."},
	{"reactive", reactive, "Has it step by itself to the neighbouring tile that it minds least."},
	{"resources", each(resource), "Resources of which each agent has its own."},
	{"needs", each(either{period, need}), "Needs, each with the time that it takes to rise from 0 to 1."},
	aboutEntry,
}

var (
	fields = Key{"fields", each(field()), "The state that each agent has: a type or a default for each name."}
	start  = Key{"start", text, "The action that it begins with."}
)

// FieldTypes are the types that a field may have by name, beside the kinds.
var FieldTypes = []string{"number", "bool", "string", "agent", "list", "map", "any"}

func field() Type {
	field := &recursive{name: "field"}
	field.Type = either{loose("a type or a default", FieldTypes...), list(text), Table{
		{"type", field, "The type, for a field that also has a default."},
		{"choices", list(text), "The strings that it may be. The first is the default."},
		{"list", field, "Makes it a list of this type."},
		{"map", field, "Makes it a map to values of this type."},
		{"record", each(field), "Makes it a record with these members, which are written like fields."},
		{"default", anything{}, "Its first value, or params.NAME."},
		aboutEntry,
	}}
	return field
}

var need = Table{
	{"rise", period, "The time that it takes to rise from 0 to 1."},
	{"rate", text, "A number field that multiplies how fast it rises."},
	aboutEntry,
}

// ResourceTypes are in the order of resource.Type.
var ResourceTypes = Choices{"servers", "container", "store"}

var resource = either{amount, Table{
	{"type", ResourceTypes, "Whether it holds units that are requested, an amount, or items."},
	{"capacity", amount, "By default 1 for servers, and otherwise endless."},
	{"level", amount, "The amount in a container at first."},
	{"preempt", either{Choices{"never", "resume", "interrupt"}, flag}, "What befalls a holder who loses a server to a more urgent request."},
	aboutEntry,
}}

// ColumnTypes are the types that a column of data may declare.
var ColumnTypes = Choices{"any", "number", "string", "date"}

var data = Table{
	{"file", file, "A table or a JSON file. --data NAME=FILE swaps it."},
	{"key", text, "The column by which rows are looked up. Without one, the table is a list."},
	{"columns", either{list(text), each(ColumnTypes)}, "The columns that must be there, perhaps with their types."},
	aboutEntry,
}

var network = Table{
	{"file", file, "An edge list, for load_links. --data NAME=FILE swaps it."},
	{"directed", truth, "Whether a link goes one way only."},
	aboutEntry,
}

// WorldSociety is a scenario's society: a configuration, and where it comes from.
var WorldSociety = slices.Concat(Table{
	{"config", file, "A configuration file, in place of a preset."},
	{"file", file, "A saved society, in place of everything else."},
	{"seed", either{Choices{"run"}, amount}, "The society's own seed, 1 by default; or run, for a new society in each run."},
	aboutEntry,
}, embed(Society))

// embed returns a format's keys as they are within a scenario.
func embed(format Table) Table {
	format = slices.Clone(format)
	for i := range format {
		format[i].Type = embedded{format[i].Type}
	}
	return format
}

var minds = Table{
	{"rules", either{loose("built-in rules or a file", BeliefPresets...), embed(Beliefs)}, "Built-in rules, a file of rules, or the rules themselves."},
	{"kinds", texts, "The kinds that have a mind. By default, all but objects."},
	{"scan", period, "The time between scans. By default, the rules' own."},
	{"subjects", texts, "The kinds between whom contacts are noticed. By default, all but objects."},
	{"within", amount, "How many tiles apart two can be, and be in contact. 2 by default."},
	{"crowd", amount, "How many of the nearest an observer pairs up. 64 by default."},
	{"attitude", text, "A global function of observer, actor and other that gives the actor's attitude."},
	{"f1", text, "A global function of observer and channel that gives the types of interaction in it."},
	{"f2", text, "A global function of observer, actor, other and interaction that gives updates."},
}

var lockstep = Table{
	{"every", period, "The time between ticks. A second by default."},
	{"phases", list(either{text, phase}), "The functions to call in order at each tick, each written KIND.FUNCTION."},
}

var phase = Table{
	{"do", text, "The function, written KIND.FUNCTION."},
	{"where", each(text), "The values that an agent's fields must have as the phase begins."},
}

var record = Table{
	{"every", period, "The time between samples. A second by default."},
	{"measures", either{list(text), each(lua)}, "Measures by name, or expressions of its own. By default, all the measures."},
	{"kind", text, "A kind, each of whose agents gets a row."},
	{"fields", either{list(text), each(lua)}, "That kind's fields by name, or expressions over me."},
}

var limits = Table{
	{"events", amount, "Events in a run. By default 50 million, if there is no time limit."},
	{"instant", amount, "Events at one moment."},
	{"agents", amount, "Living agents."},
	{"pending", amount, "Waiting messages and timers."},
	{"steps", amount, "The work of one callback."},
	{"memory", amount, "The megabytes that one callback holds, or adds to the world."},
	{"world", amount, "The megabytes that the world holds."},
}
