package schema

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
)

// JSON returns f as a JSON Schema of draft 7, which is the one that editors know best.
func (f Format) JSON() []byte {
	w := writer{definitions: object{}}
	root := w.write(f.Table)
	root["$schema"], root["title"] = "http://json-schema.org/draft-07/schema#", f.Title
	if len(w.definitions) > 0 {
		root["definitions"] = w.definitions
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(root); err != nil {
		panic(err) // it holds only text and finite numbers
	}
	return out.Bytes()
}

type object = map[string]any

type writer struct {
	definitions object
	embedded    bool
}

func (w writer) write(t Type) object {
	switch t := t.(type) {
	case scalar:
		return w.orLua(t.json())
	case Choices:
		return w.orLua(t.json())
	case Table:
		return w.mapping(t, false)
	case mapOf:
		return w.mapping(t.known, w.write(t.value))
	case listOf:
		return object{"type": []string{"array", "null"}, "items": w.write(t.item)}
	case either:
		var all []object
		for _, alternative := range t {
			all = append(all, w.write(alternative))
		}
		return anyOf(all)
	case embedded:
		return writer{w.definitions, true}.write(t.Type)
	case *recursive:
		if _, begun := w.definitions[t.name]; !begun {
			w.definitions[t.name] = nil
			w.definitions[t.name] = w.write(t.Type)
		}
		return object{"allOf": []object{{"$ref": "#/definitions/" + t.name}}} // nothing may stand beside a $ref
	}
	return object{}
}

// anyOf makes one schema of alternatives that differ in type, since each keyword applies
// to only one type. An editor then blames the misspelt key, and not the whole mapping.
func anyOf(alternatives []object) object {
	joined, all := object{}, []string{}
	for _, alternative := range alternatives {
		types, _ := alternative["type"].([]string)
		types = slices.DeleteFunc(slices.Clone(types), func(t string) bool { return t == "null" })
		if len(types) == 0 || slices.ContainsFunc(types, func(t string) bool { return slices.Contains(all, t) }) {
			return object{"anyOf": alternatives}
		}
		maps.Copy(joined, alternative)
		all = append(all, types...)
	}
	joined["type"] = append(all, "null")
	return joined
}

// orLua lets Lua stand in a scalar's place, within an embedded format.
func (w writer) orLua(value object) object {
	if !w.embedded {
		return value
	}
	return object{"anyOf": []object{value, {"type": "string", "pattern": `params\.`}}}
}

// mapping writes known keys, and a schema for any others, which may be false.
func (w writer) mapping(known Table, others any) object {
	properties := object{}
	for _, key := range known {
		value := w.write(key.Type)
		value["description"], properties[key.Name] = key.Help, value
	}
	return object{"type": []string{"object", "null"}, "properties": properties, "additionalProperties": others}
}

func (c Choices) json() object {
	var values []any
	for _, choice := range c {
		if n, err := strconv.Atoi(choice); err == nil {
			values = append(values, n)
		}
		values = append(values, choice)
	}
	return object{"enum": append(values, nil)}
}

func (s scalar) json() object {
	o := object{}
	var types []string
	if s.whole {
		types = append(types, "integer")
	} else if s.number {
		types = append(types, "number")
	}
	if s.number && !math.IsInf(s.low, 0) {
		o["minimum"] = s.low
	}
	if s.number && !math.IsInf(s.high, 0) {
		o["maximum"] = s.high
	}
	if s.truth {
		types = append(types, "boolean")
	}
	if s.text != nil {
		types = append(types, "string")
	}
	if s.text != nil && s.text != anyText {
		// The YAML language server shows this message in place of the pattern.
		o["pattern"], o["patternErrorMessage"] = s.text.String(), "Expected "+s.what+"."
	}
	if s.examples != nil {
		o["examples"] = s.examples
	}
	o["type"] = append(types, "null")
	return o
}
