package cdpp

import (
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp/internal/source"
)

// value reads a number, "?" or a tuple of those.
func (l *loader) value(w source.Word, bits int) (float64, error) {
	if !strings.HasPrefix(w.Text, "[") {
		return l.Value(w, bits), nil
	}
	inside, after, closed := w.From(1).Cut("]")
	if !closed || after.Text != "" || strings.Count(inside.Text, ",") >= cells.MaxTuple {
		return 0, w.Errorf("%q is not a tuple such as [1,2], of at most %d elements", w, cells.MaxTuple)
	}
	var elements []float64
	for more := true; more; {
		var element source.Word
		element, inside, more = inside.Cut(",")
		elements = append(elements, l.Value(element.Trim(), bits))
	}
	return l.design.Tuple(elements...), nil
}

// readInitialValues applies each source of values in turn, to all the ports.
func (l *loader) readInitialValues(s *space) error {
	w, ok := l.single(s.section, "initialvalue")
	if !ok {
		return s.missing("an initialValue")
	}
	common, err := l.value(w, 64)
	if err != nil {
		return err
	}
	var values []float64
	for _, step := range []struct {
		key  string
		read func(*space, *source.Key, []float64) error
	}{
		{"initialrow", l.readRows}, {"initialrowvalue", l.readDigitRows},
		{"initialcellsvalue", l.readCellFile}, {"initialmapvalue", l.readMapFile},
	} {
		key := s.section.Key(step.key)
		if key == nil {
			continue
		}
		if values == nil {
			values = slices.Repeat([]float64{common}, s.Cells())
		}
		if err := step.read(s, key, values); err != nil {
			return err
		}
	}
	for i := range s.Ports {
		s.Ports[i].Default, s.Ports[i].Initial = common, values
	}
	return nil
}

// row returns the values of the row whose number a word gives.
func (l *loader) row(s *space, key *source.Key, number source.Word, values []float64) ([]float64, error) {
	if len(s.Size) != 2 {
		return nil, key.Name.Errorf("%q is only for spaces of two dimensions", key.Name)
	}
	row, err := l.Int(number)
	if err != nil {
		return nil, err
	}
	if row < 0 || row >= s.Size[0] {
		return nil, number.Errorf("there is no row %d: the rows of [%s] are 0 to %d", row, s.Name, s.Size[0]-1)
	}
	return values[row*s.Size[1]:][:s.Size[1]], nil
}

func (l *loader) readRows(s *space, key *source.Key, values []float64) error {
	for words := key.Words; len(words) > 0; words = words[1+s.Size[1]:] {
		row, err := l.row(s, key, words[0], values)
		if err != nil {
			return err
		}
		if len(words) <= len(row) {
			return words[0].Errorf("the row has %d values for a width of %d (or an earlier row has too many or too few)", len(words)-1, len(row))
		}
		for i := range row {
			row[i] = l.Value(words[1+i], 32)
		}
	}
	return nil
}

func (l *loader) readDigitRows(s *space, key *source.Key, values []float64) error {
	list, err := pairs(s.section, key.Name.Text, "ROW DIGITS")
	if err != nil {
		return err
	}
	for _, words := range list {
		row, err := l.row(s, key, words[0], values)
		if err != nil {
			return err
		}
		digits := words[1]
		if len(digits.Text) != len(row) {
			return digits.Errorf("the row has %d characters for a width of %d", len(digits.Text), len(row))
		}
		for i := range row {
			if row[i] = float64(digits.Text[i] - '0'); row[i] > 9 {
				row[i] = math.NaN()
			}
		}
		if rest := strings.TrimLeft(digits.Text, "0123456789?"); rest != "" {
			l.Warn(digits.From(len(row)-len(rest)), "a character that is not a digit makes its cell undefined")
		}
	}
	return nil
}

// dataFile opens the file that a key names.
func (l *loader) dataFile(s *space, key *source.Key) (source.Word, error) {
	name, ok := l.single(s.section, key.Name.Text)
	if !ok {
		return source.Word{}, key.Name.Errorf("%q needs the name of a file", key.Name)
	}
	text, err := l.Beside(name, name.Text)
	if err == nil && text.Trim().Text == "" {
		l.Warn(name, "the file %q is empty", name)
	}
	return text, err
}

// readAssignments calls set with each line of the form "(r,c) = values".
func (l *loader) readAssignments(s *space, key *source.Key, set func(cell int, values source.Word) error) error {
	text, err := l.dataFile(s, key)
	if err != nil {
		return err
	}
	var coords []int
	for line, ended := range text.Lines {
		target, values, ok := l.assignment(line.Trim(), ended)
		if !ok {
			continue
		}
		if coords, _, err = s.coords(coords, target); err != nil {
			return err
		}
		switch cell, inside := s.Index(coords...); {
		case inside:
			err = set(cell, values)
		case s.Wrapped:
			err = target.Errorf("%s", s.outside(coords))
		default:
			l.Slip(target, "skips the line", "%s", s.outside(coords))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// assignment splits a line at its "=", unless the line is to be skipped.
func (l *loader) assignment(line source.Word, ended bool) (target, values source.Word, ok bool) {
	target, values, ok = line.Cut("=")
	commented := strings.Contains(target.Text, "%")
	switch {
	case !ok || commented && !l.AsCDPP:
		if code := line.Uncommented(); code.Text != "" {
			l.Slip(code, "skips the line", "expected a line such as (0,1) = 5")
		}
		return target, values, false
	case commented && !strings.HasSuffix(target.Trim().Text, ")"):
		return target, values, false
	case l.AsCDPP && !ended:
		l.Slip(line, "drops it", "the last line has no newline")
		return target, values, false
	case commented:
		l.Slip(line, "reads it all the same", "the line is commented out")
	}
	return target, values.Uncommented(), true
}

func (l *loader) readCellFile(s *space, key *source.Key, values []float64) error {
	return l.readAssignments(s, key, func(cell int, w source.Word) (err error) {
		values[cell], err = l.value(w, 64)
		return err
	})
}

func (l *loader) readMapFile(s *space, key *source.Key, values []float64) error {
	text, err := l.dataFile(s, key)
	if err != nil {
		return err
	}
	n, last := 0, text
	for line := range text.Lines {
		w := line.Uncommented()
		if w.Text == "" {
			if l.AsCDPP && n < len(values) {
				l.Slip(line, "spends a cell on it, whose value is 0", "the line has no number")
				values[n] = 0
				n++
			}
			continue
		}
		if n == len(values) {
			l.Warn(w, "there are more values than the %d cells of [%s]; the rest are ignored", n, s.Name)
			return nil
		}
		if values[n], err = l.value(w, 32); err != nil {
			return err
		}
		n, last = n+1, w
	}
	if n < len(values) {
		return last.Errorf("the file ends after %d values, one to a line, but [%s] has %d cells", n, s.Name, len(values))
	}
	return nil
}

func (l *loader) readInitialVariables(s *space) error {
	key := s.section.Key("initialvariablesvalue")
	if key == nil {
		return nil
	}
	for i, v := range s.Variables {
		s.Variables[i].Initial = slices.Repeat([]float64{v.Default}, s.Cells())
	}
	var words []source.Word
	return l.readAssignments(s, key, func(cell int, values source.Word) (err error) {
		if words = values.AppendFields(words[:0]); strings.Contains(values.Text, "[") {
			words = source.Groups(words)
		}
		if len(words) != len(s.Variables) {
			return values.Errorf("there are %d values for %d state variables", len(words), len(s.Variables))
		}
		for i, w := range words {
			if l.AsCDPP && (w.Text == "?" || w.Text[0] == '[') {
				l.Slip(w, "reads it as 0", "%q is not a number", w)
				s.Variables[i].Initial[cell] = 0
			} else if s.Variables[i].Initial[cell], err = l.value(w, 64); err != nil {
				return err
			}
		}
		return nil
	})
}
