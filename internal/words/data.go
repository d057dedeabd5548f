package words

import (
	"encoding/json"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/lua/syntax"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/internal/textfile/dates"
	"github.com/folkwork/folkwork/limit"
)

// Contents is a data file as frozen Lua tables, which any scripts may share.
type Contents struct {
	value lua.Value
	table bool     // whether the keys are all that its rows have
	keys  []string // its columns, or some of its objects' keys
}

// A Shape is what a scenario expects of a table.
type Shape struct {
	// Key, unless empty, is the column by which rows are found. Otherwise they are a list.
	Key string
	// Columns must be there. Those in Numbers and Text must hold that.
	Columns, Numbers, Text []string
	// Dates are those of Text that are read as Unix time.
	Dates []string
}

func frozen(v lua.Value, keys []string) Contents {
	lua.NewProgram(lua.Options{}).Freeze(v)
	return Contents{value: v, keys: keys}
}

// rows gathers a table's rows, by number or by key.
type rows struct {
	key   string
	table *lua.Table
	lines map[lua.Value]int
}

func newRows(key string) *rows { return &rows{key, lua.NewTable(0, 0), map[lua.Value]int{}} }

func (r *rows) add(row *lua.Table, place func() problem.Place) error {
	if r.key == "" {
		r.table.Append(row.Value())
		return nil
	}
	key, at := row.Field(r.key), place()
	if key.IsNil() {
		return at.Errorf("the row has no %s, which is its key", r.key)
	} else if line, taken := r.lines[key]; taken {
		return at.Errorf("the key %s = %v is already used on line %d", r.key, key, line)
	}
	r.lines[key] = at.Line
	r.table.Set(key, row.Value())
	return nil
}

// ReadCSV reads a table whose first row names its columns. An empty cell is nil.
func ReadCSV(name, text string, shape Shape, limits limit.Set) (Contents, error) {
	options := textfile.Options{Text: shape.Text}
	if strings.Contains(strings.ToLower(path.Base(name)), ".csv") && !strings.ContainsAny(text, ",;|\t") && len(shape.Columns) < 2 {
		options.Separator = ',' // one column, whose cells may have spaces
	}
	table, err := textfile.ReadTable(name, limits.Reader(strings.NewReader(text)), options)
	if err != nil {
		return Contents{}, err
	}
	for _, wanted := range slices.Concat(shape.Columns, []string{shape.Key}) {
		if wanted == "" {
			continue
		}
		column, err := table.Column(wanted)
		if err != nil {
			return Contents{}, err
		}
		if slices.Contains(shape.Dates, wanted) {
			seconds, bad, err := dates.Column(column.Text)
			if err != nil {
				return Contents{}, table.Place(bad).Errorf("%v", err)
			}
			column.Kind, column.Numbers = textfile.Number, seconds
		}
		if column.Name = wanted; slices.Contains(shape.Numbers, wanted) && column.Kind != textfile.Number {
			for row, cell := range column.Text {
				if _, number := syntax.ParseNumber(cell); !number && cell != "" {
					return Contents{}, table.Place(row).Errorf("%s must be a number, not %q", wanted, cell)
				}
			}
		}
	}
	var names []string
	var keys []lua.Value
	for _, column := range table.Columns {
		names, keys = append(names, column.Name), append(keys, lua.String(column.Name))
	}
	strict := lua.NewTable(0, 1)
	strict.SetField("__index", lua.NewFunction("column", func(t *lua.Thread, args []lua.Value) lua.Value {
		if key := lua.Arg(args, 1); key.TypeName() == "string" && !slices.Contains(names, key.String()) {
			t.Errorf("%s has no column %q%s", path.Base(name), key.String(), problem.Hint(key.String(), names))
		}
		return lua.Value{}
	}))
	all := newRows(shape.Key)
	for i := range table.Lines {
		row := lua.NewTable(0, len(keys))
		for j := range table.Columns {
			row.Set(keys[j], cell(&table.Columns[j], i, slices.Contains(shape.Numbers, names[j])))
		}
		row.SetMetatable(strict)
		if err := all.add(row, func() problem.Place { return table.Place(i) }); err != nil {
			return Contents{}, err
		}
	}
	contents := frozen(all.table.Value(), names)
	contents.table = true
	return contents, nil
}

func cell(column *textfile.Column, row int, wantNumber bool) lua.Value {
	switch text := column.Text[row]; {
	case text == "":
		return lua.Value{}
	case column.Kind == textfile.Number:
		return figure(column.Numbers[row])
	case column.Kind == textfile.Bool && !figure(column.Numbers[row]).IsNil():
		return lua.Bool(column.Numbers[row] == 1)
	case column.Kind == textfile.Bool:
		return lua.Value{}
	case wantNumber:
		n, _ := syntax.ParseNumber(text)
		return lua.Number(n)
	default:
		return lua.String(text)
	}
}

// A jsonReader keeps the order of an object's keys, and knows where it is.
type jsonReader struct {
	*json.Decoder
	name, text string
	shape      Shape
	keys       []string
	// The start of the line that was last asked for, and its number.
	lineStart, line int
	limits          limit.Set
	values          int64 // so far
}

// ReadJSON reads any JSON value. A shape applies to a list of objects.
func ReadJSON(name, text string, shape Shape, limits limit.Set) (Contents, error) {
	r := &jsonReader{Decoder: json.NewDecoder(strings.NewReader(text)), name: name, text: text, shape: shape, line: 1, limits: limits.Filled()}
	v, err := r.value(0)
	if err == nil {
		if _, more := r.Token(); !errors.Is(more, io.EOF) {
			err = r.place().Errorf("there is more after the end of the JSON value")
		}
	}
	if _, placed := errors.AsType[*problem.Error](err); err != nil && !placed {
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		err = r.place().Errorf("bad JSON: %v", err)
	}
	return frozen(v, r.keys), err
}

func (r *jsonReader) place() problem.Place {
	offset := min(int(r.InputOffset()), len(r.text))
	if seen := r.text[r.lineStart:offset]; strings.Contains(seen, "\n") {
		r.line, r.lineStart = r.line+strings.Count(seen, "\n"), r.lineStart+strings.LastIndexByte(seen, '\n')+1
	}
	at := problem.Place{File: r.name, Line: r.line}
	if line, _, _ := strings.Cut(r.text[r.lineStart:min(r.lineStart+400, len(r.text))], "\n"); offset-r.lineStart <= len(line) {
		at.Text, at.Column = line, max(1, utf8.RuneCountInString(line[:offset-r.lineStart]))
	}
	return at
}

func (r *jsonReader) value(depth int) (lua.Value, error) {
	token, err := r.Token()
	const valueBytes = 32 // the least that one takes, so that a file of tiny values cannot fill memory
	if int64(depth) > r.limits.Nesting {
		return lua.Value{}, r.place().Errorf("%v", limit.Errorf("nesting", "the JSON is nested more than %d deep", r.limits.Nesting))
	} else if r.values++; r.values*valueBytes > r.limits.Unpacked*limit.MB {
		return lua.Value{}, r.place().Errorf("%v", limit.Errorf("unpacked", "the values take more than the limit of %d MB", r.limits.Unpacked))
	}
	shaped := depth == 0 && (r.shape.Key != "" || r.shape.Columns != nil)
	if shaped && err == nil && token != json.Delim('[') {
		return lua.Value{}, r.place().Errorf("a key or columns need a list of objects")
	}
	switch token := token.(type) {
	case float64:
		return lua.Number(token), nil
	case string:
		return lua.String(norm.NFC.String(token)), nil // as if it had no escapes
	case bool:
		return lua.Bool(token), nil
	case json.Delim:
		table := lua.NewTable(0, 0)
		if shaped {
			table, err = r.rows()
		} else {
			err = r.fill(table, token == '{', depth)
		}
		if err == nil {
			_, err = r.Token()
		}
		return table.Value(), err
	}
	return lua.Value{}, err
}

func (r *jsonReader) fill(table *lua.Table, object bool, depth int) (err error) {
	for n := 1; r.More(); n++ {
		key := integer(n)
		if object {
			if key, err = r.value(depth); err != nil {
				return err
			} else if !table.Get(key).IsNil() {
				return r.place().Errorf("the key %q is given twice", key.String())
			} else if len(r.keys) < 200 && !slices.Contains(r.keys, key.String()) {
				r.keys = append(r.keys, key.String())
			}
		}
		item, err := r.value(depth + 1)
		if err != nil {
			return err
		}
		table.Set(key, item)
	}
	return nil
}

func (r *jsonReader) rows() (*lua.Table, error) {
	all := newRows(r.shape.Key)
	for r.More() {
		item, err := r.value(1)
		row, ok := item.AsTable()
		if err != nil {
			return all.table, err
		} else if !ok {
			return all.table, r.place().Errorf("expected an object, not %s", describe(item))
		}
		for _, column := range r.shape.Columns {
			kind := row.Field(column).TypeName()
			if kind == "nil" || slices.Contains(r.shape.Numbers, column) && kind != "number" || slices.Contains(r.shape.Text, column) && kind != "string" {
				return all.table, r.place().Errorf("the object that ends here has %s as its %s", describe(row.Field(column)), column)
			}
		}
		for _, column := range r.shape.Dates {
			seconds, _, err := dates.Column([]string{row.Field(column).String()})
			if err != nil {
				return all.table, r.place().Errorf("%v", err)
			}
			row.SetField(column, figure(seconds[0]))
		}
		if err := all.add(row, r.place); err != nil {
			return all.table, err
		}
	}
	return all.table, nil
}
