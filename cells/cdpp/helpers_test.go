package cdpp_test

import (
	"errors"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
)

// changes advances a run, and returns the rows of its table of changes.
func changes(run *cells.Run, until int64) ([]string, error) {
	var table strings.Builder
	w := cdpp.NewChangeWriter(&table, run)
	run.Watch(w.Add)
	err := run.Advance(until)
	if err == nil {
		err = w.Flush()
	}
	rows := strings.Split(strings.TrimSuffix(table.String(), "\n"), "\n")
	return rows[1:], err
}

// template is a small model. Its lines are numbered so that tests can name them:
// the space's extra keys are on line 12, and the rules start on line 14.
const template = `[top]
components : s
[s]
type : cell
dim : (2,3)
delay : transport
defaultDelayTime : 10
border : nowrapped
neighbors : s(0,-1) s(0,0) s(0,1)
initialValue : 0
localTransition : r
KEYS
[r]
RULES
`

// edit returns the template with keys and rules, and with pairs of texts replaced.
func edit(keys, rules string, replacements ...string) string {
	return strings.NewReplacer(append(replacements, "KEYS", keys, "RULES", rules)...).Replace(template)
}

const keep = "rule : {(0,0)} 1 {t}"

// folder returns the model as m.ma, with pairs of names and texts beside it.
func folder(model string, others ...string) fstest.MapFS {
	files := fstest.MapFS{"m.ma": {Data: []byte(model)}}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = &fstest.MapFile{Data: []byte(others[i+1])}
	}
	return files
}

// An outcome is what came of reading a model and running it for a second.
type outcome struct {
	rows     []string
	warnings string
	err      error
}

func try(files fstest.MapFS, options cdpp.Options) (o outcome) {
	if files["m.ev"] != nil {
		options.Events = "m.ev"
	}
	model, warnings, err := cdpp.Load(files, "m.ma", options)
	if o.err = err; err == nil {
		run := model.Start(1)
		o.rows, o.err = changes(run, 1_000_000)
		warnings = append(warnings, run.Warnings()...)
	}
	if len(warnings) > 0 {
		o.warnings = errors.Join(warnings...).Error()
	}
	return o
}

// final returns the last value of each cell's "out", in order of first mention.
func (o outcome) final() string {
	if o.err != nil {
		return o.err.Error()
	}
	var order, values []string
	for _, row := range o.rows {
		fields := strings.Split(row, ",")
		if cell := fields[1] + fields[2]; fields[3] != "out" {
			continue
		} else if i := slices.Index(order, cell); i >= 0 {
			values[i] = fields[4]
		} else {
			order, values = append(order, cell), append(values, fields[4])
		}
	}
	return strings.Join(values, " ")
}
