package cdpp

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
	"github.com/folkwork/folkwork/internal/textfile"
)

// ParseTime reads hh:mm:ss:mmm as microseconds. A fifth field, which CD++ 4.1
// writes, is a fraction of a millisecond.
func ParseTime(text string) (int64, error) {
	malformed := fmt.Errorf("%.60q is not a time such as 00:01:30:250 (hours:minutes:seconds:milliseconds)", text)
	fields := strings.Split(text, ":")
	if len(fields) != 4 && len(fields) != 5 {
		return 0, malformed
	}
	var time int64
	for i, unit := range []int64{3_600_000_000, 60_000_000, 1_000_000, 1000} {
		n, err := strconv.ParseUint(fields[i], 10, 62)
		if err != nil || int64(n) > (cells.MaxTime-1000-time)/unit {
			return 0, malformed
		}
		time += int64(n) * unit
	}
	if len(fields) == 5 {
		fraction, length := source.Number(fields[4], 64)
		if length == 0 || length < len(fields[4]) || fraction < 0 || fraction >= 1 {
			return 0, malformed
		}
		time += int64(float64(fraction*1000) + 0.5)
	}
	return time, nil
}

// readEvents reads triples of a time, one of the top model's inputs, and a value.
func (l *loader) readEvents(top *component) error {
	text, err := l.openEvents()
	if err != nil {
		return err
	}
	if l.options.Events != "" && text.Trim().Text == "" {
		l.Warn(text, "there are no events")
	}
	var words []source.Word
	for line := range text.Lines {
		words = source.Groups(line.Uncommented().AppendFields(words))
		for ; len(words) >= 3; words = words[3:] {
			if err := l.addEvent(top, words[0], words[1], words[2]); err != nil {
				return err
			}
		}
	}
	if len(words) > 0 {
		return words[0].Errorf("an event is a time, a port and a value, such as 00:00:01:000 in 5")
	}
	return nil
}

func (l *loader) openEvents() (source.Word, error) {
	switch o := l.options; {
	case o.EventsFrom != nil:
		text, err := textfile.Read(o.Events, o.EventsFrom)
		return source.NewText(o.Events, text), err
	case o.Events != "":
		return l.Open(o.Events)
	}
	return source.Word{}, nil
}

func (l *loader) addEvent(top *component, time, port, value source.Word) (err error) {
	e := cells.Event{Port: port.Text}
	if e.Time, err = ParseTime(time.Text); err != nil {
		return time.Errorf("%v", err)
	}
	if top.ports[port.Text] == 0 {
		return top.noPort(port)
	}
	if top.ports[port.Text]&input == 0 {
		return port.Errorf("%q is an output of [top], not an input", port)
	}
	e.Value, err = l.value(value, 64)
	l.design.Events = append(l.design.Events, e)
	return err
}
