// Package schematest holds YAML to the JSON Schemas as an editor does, for tests.
package schematest

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/folkwork/folkwork/internal/schema"
)

// Compiling a schema also checks it against the schema of its draft.
var compiled = sync.OnceValues(func() (map[string]*jsonschema.Schema, error) {
	all, compiler := map[string]*jsonschema.Schema{}, jsonschema.NewCompiler()
	for _, f := range schema.Formats {
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(f.JSON()))
		if err == nil {
			err = compiler.AddResource(f.Name, document)
		}
		if err == nil {
			all[f.Name], err = compiler.Compile(f.Name)
		}
		if err != nil {
			return nil, err
		}
	}
	return all, nil
})

// Validate returns what is wrong with a text by the schema of the named format.
func Validate(format, text string) error {
	schemas, err := compiled()
	if err != nil {
		panic(err) // an error would pass for a refusal
	}
	var document any
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return err
	}
	return schemas[format].Validate(withTextKeys(document))
}

func withTextKeys(value any) any {
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = withTextKeys(value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = withTextKeys(value[key])
		}
	case map[any]any:
		object := map[string]any{}
		for key := range value {
			object[fmt.Sprint(key)] = withTextKeys(value[key])
		}
		return object
	}
	return value
}
