package store

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/sim"
)

// Story returns a watcher that tells a run in sentences, one to a line.
func Story(w io.Writer) func(sim.Record) {
	return func(r sim.Record) {
		if sentence := tell(r); sentence != "" {
			when := r.Time
			if when >= sim.Millisecond {
				when -= when % sim.Millisecond
			}
			fmt.Fprintf(w, "%12v  %s.\n", when, Plain(sentence))
		}
	}
}

// Plain replaces the control characters in a user's text, which could otherwise
// drive a terminal.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func tell(r sim.Record) string {
	who, name := capital(words.NameOf(r.Agent)), strings.ReplaceAll(r.Name, "_", " ")
	switch r.What {
	case sim.Spawned:
		return who + " appears"
	case sim.Removed:
		return who + " is gone"
	case sim.Began:
		verbs := map[string]string{"prepare": "prepares to", "act": "starts to", "finish": "reaches the finish of", "recover": "takes time to recover from", "wait": "settles into"}
		if verb, ok := verbs[r.Stage]; ok {
			return fmt.Sprintf("%s %s %s%s", who, verb, name, details(r.Args))
		}
		return fmt.Sprintf("%s reaches %s of %s%s", who, r.Stage, name, details(r.Args))
	case sim.Ended:
		if r.Outcome == sim.Failed {
			return fmt.Sprintf("%s fails to %s", who, name)
		}
	case sim.Cut:
		return who + " is interrupted"
	case sim.Suspended:
		return fmt.Sprintf("%s sets %s aside", who, name)
	case sim.Resumed:
		return fmt.Sprintf("%s goes back to %s", who, name)
	case sim.Received:
		from := " from " + words.NameOf(r.From)
		if r.From == r.Agent && r.Name == "look" { // it comes at every look, and is no news
			return ""
		} else if r.From == r.Agent {
			from = ""
		} else if r.From == (sim.Agent{}) {
			from = " from outside"
		}
		return fmt.Sprintf("%s gets %q%s%s", who, name, details(r.Args), from)
	case sim.Emitted:
		if r.Name == "say" && len(r.Args) == 1 {
			return fmt.Sprintf("%s says %v", who, r.Args[0])
		}
		return fmt.Sprintf("%s reports %q%s", who, name, details(r.Args))
	}
	return ""
}

func capital(s string) string {
	runes := []rune(s)
	runes[0] = unicode.ToUpper(runes[0])
	return string(runes)
}

func details(args []sim.Value) string {
	if len(args) == 0 {
		return ""
	}
	texts := make([]string, len(args))
	for i, v := range args {
		switch texts[i] = v.String(); v.Form() {
		case sim.NumberForm:
			texts[i] = fmt.Sprintf("%.6g", v.Number())
		case sim.AgentForm:
			texts[i] = words.NameOf(v.Agent())
		}
	}
	return " (" + strings.Join(texts, ", ") + ")"
}
