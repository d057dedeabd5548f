package lua

import "strings"

// A builder makes a string within the budget.
type builder struct {
	strings.Builder
	t    *Thread
	paid int64
}

// add pays, whenever the string outgrows what was paid for, for all of it and
// half as much again: the budget cannot see the string until it is finished.
func (b *builder) add(s string) {
	if size := int64(b.Len()) + int64(len(s)); size > b.paid {
		b.paid = 32 + size + size/2
		b.t.allocate(b.paid)
	}
	b.t.steps -= 4
	b.WriteString(s)
}

func (b *builder) value() Value { return String(b.String()) }
