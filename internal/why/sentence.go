package why

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

// A Sentence is text, whole and in parts.
type Sentence struct {
	Text  string `json:"text"`
	Parts []Part `json:"parts"`
}

// A Part is plain words, or the name of a living Agent, or a Term of the script's, which
// the whole text has in quotes.
type Part struct {
	Text  string `json:"text"`
	Agent *int64 `json:"agent,omitempty"`
	Term  bool   `json:"term,omitempty"`
}

// A term is the name of an action, a message or the like.
type term string

// A place is a stage of an action.
type place struct{ action, stage string }

// A writer makes a sentence.
type writer struct {
	*Tracer
	parts []Part
}

// write fills each %v of a format with a value. Any values that are left over are not used.
func (w *writer) write(format string, values ...any) {
	for i, text := range strings.Split(format, "%v") {
		if i > 0 {
			w.value(values[i-1])
		}
		w.plain(text)
	}
}

func slots(format string) int { return strings.Count(format, "%v") }

func (w *writer) plain(text string) {
	if n := len(w.parts); n > 0 && w.parts[n-1].Agent == nil && !w.parts[n-1].Term {
		w.parts[n-1].Text += text
	} else if text != "" {
		w.parts = append(w.parts, Part{Text: text})
	}
}

func (w *writer) value(v any) {
	switch v := v.(type) {
	case *figure:
		if a := w.world.Find(v.id); a.Alive() {
			w.parts = append(w.parts, Part{Text: words.NameOf(a), Agent: new(v.id)})
		} else {
			w.plain(v.name)
		}
	case term:
		w.parts = append(w.parts, Part{Text: string(v), Term: true})
	case place:
		if strings.HasPrefix(v.stage, "step ") {
			w.write("%v of %v", v.stage, term(v.action))
		} else {
			w.write("the %v stage of %v", v.stage, term(v.action))
		}
	case []argument:
		w.arguments(v)
	case argument:
		w.argument(v)
	default:
		w.plain(fmt.Sprint(v))
	}
}

func (w *writer) arguments(args []argument) {
	for len(args) > 0 && args[len(args)-1] == (argument{}) {
		args = args[:len(args)-1]
	}
	for i, arg := range args {
		if i == 0 {
			w.write(" (%v", arg)
		} else {
			w.write(", %v", arg)
		}
	}
	if len(args) > 0 {
		w.plain(")")
	}
}

func (w *writer) argument(arg argument) {
	switch x := arg.value.Number(); {
	case arg.who != nil:
		w.value(arg.who)
	case arg.text != "":
		w.plain(arg.text)
	case arg.value.Form() == sim.StringForm:
		w.plain(quoted(arg.value.Text()))
	case arg.value.Form() != sim.NumberForm:
		w.plain(arg.value.String())
	case x >= 1000 && x < 1e15 || x <= -1000 && x > -1e15:
		w.plain(strconv.FormatFloat(x, 'f', 0, 64))
	default:
		w.plain(strconv.FormatFloat(x, 'g', 3, 64))
	}
}

func quoted(text string) string {
	const most = 120
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return `"` + text + `"`
}

func (w *writer) sentence() (s Sentence) {
	if last := w.parts[len(w.parts)-1].Text; !strings.HasSuffix(last, `!"`) && !strings.HasSuffix(last, `."`) {
		w.plain(".")
	}
	if first, size := utf8.DecodeRuneInString(w.parts[0].Text); unicode.IsLower(first) {
		w.parts[0].Text = string(unicode.ToUpper(first)) + w.parts[0].Text[size:]
	}
	for _, p := range w.parts {
		if p.Term {
			p.Text = quoted(p.Text)
		}
		s.Text += p.Text
	}
	s.Parts = w.parts
	return s
}

// Rounded writes a time for a person, as finely as its size warrants.
func Rounded(t sim.Time) string {
	switch {
	case t >= sim.Hour:
		t -= t % sim.Second
	case t >= sim.Millisecond:
		t -= t % sim.Millisecond
	}
	return t.String()
}

// clock gives the weekday and the time of day, or "" if the scenario has set no calendar.
func (t *Tracer) clock(at sim.Time) string {
	minds := t.lua.Spec().Beliefs.Faculty
	if minds == nil || minds.Rules.Calendar() == (belief.Calendar{}) {
		return ""
	}
	day, clock := minds.Rules.Calendar().At(int64(at))
	return day.String()[:3] + time.UnixMicro(clock).UTC().Format(" 15:04:05")
}
