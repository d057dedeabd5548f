package folkwork

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/sim"
)

// inputFormat is the version of an input file's lines. A line that gives none has version 1.
const inputFormat = 1

// WriteInputs writes the log as JSON Lines. Given that file, the same seed and the run's
// present time as its limit, "folk run" ends on the same digest.
func (r *Run) WriteInputs(w io.Writer) error {
	log := r.inputs
	if r.world.Done() && !r.world.Stopped() { // a replay would end with the last event
		log = slices.Insert(r.Inputs(), r.applied, Input{Time: r.Now(), Edit: "wait"})
	}
	for _, in := range log {
		line, err := in.MarshalJSON()
		if err != nil {
			return err
		} else if !norm.NFC.IsNormal(line) { // reading the file would compose its accents
			line = escaped(line)
		}
		if _, err := w.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}

// escaped returns the same JSON in ASCII.
func escaped(text []byte) (ascii []byte) {
	for _, unit := range utf16.Encode(bytes.Runes(text)) {
		if unit < utf8.RuneSelf {
			ascii = append(ascii, byte(unit))
		} else {
			ascii = fmt.Appendf(ascii, `\u%04x`, unit)
		}
	}
	return ascii
}

// MarshalJSON writes a line of an input file, with the time in seconds.
func (in Input) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Time    float64 `json:"time"`
		To      string  `json:"to,omitempty"`
		Message string  `json:"message,omitempty"`
		Edit    string  `json:"edit,omitempty"`
		Args    []any   `json:"args,omitempty"`
	}{in.Time.Seconds(), in.To, in.Message, in.Edit, in.Args})
}

// UnmarshalJSON reads a line of an input file.
func (in *Input) UnmarshalJSON(line []byte) (err error) {
	var object map[string]any
	if err := json.Unmarshal(line, &object); err != nil {
		return fmt.Errorf("each line must be one JSON object: %w", err)
	}
	if format := object["format"]; format != nil && format != float64(inputFormat) {
		return fmt.Errorf("the input has format %v, and this version reads format %d", format, inputFormat)
	}
	keys := []string{"time", "to", "message", "edit", "args", "format"}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if !slices.Contains(keys, key) {
			return fmt.Errorf("unknown key %q%s", key, problem.Hint(key, keys))
		}
	}
	if object["time"] == nil || object["message"] == nil && object["edit"] == nil {
		return errors.New("an input needs a time and a message, or an edit")
	}
	text := func(key string) string {
		if n, ok := object[key].(float64); ok {
			return strconv.FormatFloat(n, 'f', -1, 64)
		} else if object[key] == nil {
			return ""
		}
		return fmt.Sprint(object[key])
	}
	*in = Input{To: text("to"), Message: text("message"), Edit: text("edit")}
	if list, ok := object["args"].([]any); ok {
		in.Args = list
	} else if object["args"] != nil {
		in.Args = []any{object["args"]}
	}
	in.Time, err = sim.ParseTime(text("time"))
	return err
}
