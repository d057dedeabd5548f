package scenario

import "slices"

// An Outline has the names that a scenario declares.
type Outline struct {
	// Params are at their defaults. Data names the files that users can replace.
	Params   []Param
	Data     []string
	Measures []string
	// Agents are the kinds, and the fields of the world that hold an agent.
	Agents []string
}

// ReadOutline reads only the YAML file. It runs no script, and reports no fault that Build will.
func ReadOutline(files *Files) (o Outline) {
	root, err := parseMain(files)
	if err != nil {
		return o
	}
	for _, e := range named(root.Get("params")) {
		o.Params = append(o.Params, readParam(e))
	}
	for _, e := range slices.Concat(root.Get("data").Entries(), listed(root.Get("networks"))) {
		o.Data = append(o.Data, e.Name)
	}
	if !root.Get("society").Absent() {
		o.Data = append(o.Data, "society")
	}
	o.Measures, o.Agents = entryNames(root.Get("measures")), entryNames(root.Get("kinds"))
	kinds := append(slices.Clone(o.Agents), "agent")
	for _, e := range root.Get("world").Get("fields").Entries() {
		if written, _ := e.Value.Scalar().(string); slices.Contains(kinds, written) {
			o.Agents = append(o.Agents, e.Name)
		}
	}
	return o
}
