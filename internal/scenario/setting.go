package scenario

import (
	"strings"

	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/sim"
)

// A setting is a value in the YAML that may be a Lua expression over the params,
// such as "params.days * 86400".

// setting returns n's value as a float64, bool or string, or nil if it has none.
func (b *builder) setting(n yamlfile.Node) any {
	text, isText := n.Scalar().(string)
	if !isText {
		n.Text() // a list or a mapping is a fault
		return n.Scalar()
	} else if !strings.Contains(text, "params") && !strings.ContainsAny(text, "*/+(") && text != "math.huge" {
		return text
	}
	value, err := words.Evaluate(text, n.TextPlace(), b.spec.Params)
	b.problems.Add(err)
	return value.Any()
}

func (b *builder) number(n yamlfile.Node, otherwise float64) float64 {
	switch value := b.setting(n).(type) {
	case float64:
		return value
	case nil:
	default:
		n.Fail("expected a number, or an expression such as params.size, not %q", n.Text())
	}
	return otherwise
}

func (b *builder) time(n yamlfile.Node, otherwise sim.Time) sim.Time {
	switch value := b.setting(n).(type) {
	case float64:
		if value >= 0 {
			return sim.Seconds(value)
		}
		n.Fail("a time must be zero or more, not %v", value)
	case string:
		t, err := sim.ParseTime(value)
		if err == nil {
			return t
		}
		n.Fail("%v", err)
	case bool:
		n.Fail("expected a time, not %v", value)
	}
	return otherwise
}

// period is a time that must be positive. The default is a second.
func (b *builder) period(n yamlfile.Node) sim.Time {
	t := b.time(n, sim.Second)
	if t == 0 {
		n.Fail("expected a time above zero")
	}
	return max(t, 1)
}

// expr parses n as a Lua expression for the script to evaluate.
func (b *builder) expr(n yamlfile.Node, text string, me *sim.Kind) *words.Expr {
	e, err := words.ParseExpr(text, n.TextPlace(), me)
	if b.problems.Add(err); err == nil {
		b.spec.Exprs = append(b.spec.Exprs, e)
	}
	return e
}
