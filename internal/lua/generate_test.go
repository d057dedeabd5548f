package lua_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// generate writes a random program that ends, and whose output Lua defines.
func generate(seed int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 51))}
	switch seed % 8 {
	case 0:
		g.patterns()
	case 1:
		g.formats()
	case 2:
		g.lists()
	default:
		g.program()
	}
	return g.text.String()
}

type generator struct {
	*rand.Rand
	text strings.Builder
	environment
	names int
}

// An environment lists the variables in scope by what they hold.
type environment struct {
	numbers, anys, tables, functions []string
	// assignable leaves out the variables of outer functions, since Lua does not
	// say whether an operand is read before or after a call changes it.
	assignable       []string
	inLoop, isVararg bool
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) some(most int, separator string, part func() string) string {
	parts := make([]string, g.IntN(most+1))
	for i := range parts {
		parts[i] = part()
	}
	return strings.Join(parts, separator)
}

func (g *generator) declare(into ...*[]string) string {
	g.names++
	name := "v" + strconv.Itoa(g.names)
	for _, list := range into {
		*list = append(slices.Clip(*list), name)
	}
	return name
}

func (g *generator) patterns() {
	for range 40 {
		subject := g.some(10, "", func() string { return g.pick("a", "a", "b", "c", "1", " ", "(", ")", "-", "A") })
		item := func() string {
			return g.pick("a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[a-c1]", "%(", "%-", "[%s%u]") + g.pick("", "", "*", "+", "-", "?")
		}
		pattern := g.pick("", "", "", "^") + g.some(4, "", func() string {
			return g.pick(item(), item(), item(), item(), "("+item()+item()+")", "()", "%b()", "%f[%w]", "(.)%1")
		}) + g.pick("", "", "", "$")
		g.line("do local s, p = %q, %q", subject, pattern)
		g.line("print(pcall(string.find, s, p, %d)) print(pcall(string.match, s, p))", g.IntN(9)-3)
		g.line("print(pcall(string.gsub, s, p, %q))", g.pick("<%0>", "%1", "", "%1%2"))
		g.line("print(pcall(function() for a, b in s:gmatch(p) do print(a, b) end end)) end")
	}
}

func (g *generator) formats() {
	for range 60 {
		spec := "%" + g.some(2, "", func() string { return g.pick("-", "+", " ", "0", "#") }) +
			g.pick("", "", "1", "8", "21") + g.pick("", "", ".", ".0", ".1", ".3", ".14")
		x := fmt.Sprintf("%s%de%d", g.pick("", "-"), 1+g.IntN(1<<g.IntN(30)), g.IntN(18)-12)
		g.line("print(%s, (%q):format(%[1]s))", x, spec+g.pick("d", "f", "e", "g", "G", "E", "s")+"|")
		g.line("print((%q):format(%d))", spec+g.pick("x", "X", "o", "u", "i")+"|", g.IntN(1<<g.IntN(30)))
	}
}

func (g *generator) lists() {
	g.line("local t = {}")
	for i := range 80 {
		g.line("local n = #t + 1")
		g.line("%s", g.pick(
			fmt.Sprintf("t[n] = %d", g.IntN(500)),
			fmt.Sprintf("table.insert(t, %d)", g.IntN(500)),
			fmt.Sprintf("table.insert(t, %d %% n + 1, %d)", g.IntN(99), i),
			fmt.Sprintf("for i = n + %d, n, -1 do t[i] = i * 37 %% 101 end", g.IntN(4)),
			fmt.Sprintf("print(table.remove(t, %d %% n + 1))", g.IntN(99)),
			fmt.Sprintf("t.k%d = %s", g.IntN(12), g.pick("nil", "n")),
			fmt.Sprintf("table.sort(t, function(a, b) return a %% %d < b %% %[1]d end)", 2+g.IntN(9)),
			"t[#t] = nil", "t = {unpack(t)}"))
		g.line("do local sum = 0 for _, v in pairs(t) do sum = sum + v end print(sum, table.concat(t, ' ')) end")
	}
}

func (g *generator) program() {
	g.line(`local function show(...)
  local t = {...}
  for i = 1, select("#", ...) do if type(t[i]) == "table" or type(t[i]) == "function" then t[i] = type(t[i]) end end
  print(unpack(t, 1, select("#", ...)))
end
local function num(x) return type(x) == "number" and x or 7 end
local function text(x) return x == x and x or "NaN" end
local K = {a = 3, b = {c = -1.5}, 4, 5}
local one = 1`)
	g.numbers = []string{"one", "K.a", "K.b.c", "K[2]"}
	for range 2 + g.IntN(4) {
		g.function(1 + g.IntN(2))
	}
	g.line(callbackMark)
	for range 4 {
		g.statements(3, 4)
	}
}

func (g *generator) function(depth int) {
	outer := g.environment
	g.assignable, g.inLoop, g.isVararg = nil, false, g.IntN(4) == 0
	params := g.some(3, ", ", func() string { return g.declare(&g.anys) })
	if g.isVararg {
		params = strings.TrimPrefix(params+", ...", ", ")
	}
	name := g.declare(&outer.functions)
	g.line(g.pick("local function %s(%s)", "local %s = function(%s)"), name, params)
	g.statements(depth-1, 2)
	g.line("%s end", g.pick("", "return "+g.values(1), "return "+g.number(2), "return "+g.call(1)))
	g.environment = outer
}

func (g *generator) block(depth int, opening, closing string, declare func() []any) {
	outer := g.environment
	g.line(opening, declare()...)
	g.statements(depth-1, 3)
	if g.inLoop && g.IntN(4) == 0 {
		g.line("if %s then break end", g.condition(1))
	}
	g.line("%s", closing)
	g.environment = outer
}

func (g *generator) statements(depth, most int) {
	for range g.IntN(most + 1) {
		if depth > 0 && g.IntN(2) == 0 {
			g.compound(depth)
		} else {
			g.simple()
		}
	}
}

func (g *generator) simple() {
	switch choice := g.IntN(9); {
	case choice == 0:
		value := g.number(2)
		g.line("local %s = %s", g.declare(&g.numbers, &g.assignable), value)
	case choice == 1:
		values := g.any(1) + g.pick("", ", "+g.call(1))
		g.line("local %s, %s, %s = %s", g.declare(&g.anys), g.declare(&g.anys), g.declare(&g.anys), values)
	case choice == 2:
		items := fmt.Sprintf("x = %s, %s", g.any(1), g.values(1))
		g.line("local %s = {%s}", g.declare(&g.tables), items)
	case choice == 3 && g.assignable != nil:
		g.line("%s = %s", g.pick(g.assignable...), g.number(2))
	case choice == 4 && g.assignable != nil && g.tables != nil:
		g.line("%s, %s, %s = %s, %s, %s", g.pick(g.assignable...), g.field(), g.pick(g.assignable...), g.number(1), g.any(1), g.number(1))
	case choice == 5 && g.tables != nil:
		g.line("%s = %s", g.field(), g.any(2))
	case choice == 6:
		g.line("%s", g.call(1))
	default:
		g.line("show(%s)", g.values(2))
	}
}

func (g *generator) compound(depth int) {
	switch g.IntN(7) {
	case 0:
		g.block(depth, "if %s then", "", func() []any { return []any{g.condition(2)} })
		g.block(depth, "elseif %s then", "", func() []any { return []any{g.condition(2)} })
		g.block(depth, "else", "end", func() []any { return nil })
	case 1:
		g.block(depth, "for %s = %s do", "end", func() []any {
			g.inLoop = true
			return []any{g.declare(&g.numbers, &g.assignable), g.pick("1, 2", "3, 1, -2", "one, 2, 0.75")}
		})
	case 2:
		g.block(depth, "for %[2]s, %[3]s in ipairs{%[1]s} do", "end", func() []any {
			g.inLoop = true
			return []any{g.any(1) + ", " + g.any(1), g.declare(&g.numbers), g.declare(&g.anys)}
		})
	case 3:
		g.block(depth, "local %s = one while %[1]s < 3 do %[1]s = %[1]s + 1", "end", func() []any {
			g.inLoop = true
			return []any{g.declare(&g.numbers)}
		})
	case 4:
		outer := g.environment
		g.inLoop, g.isVararg = false, false
		g.block(depth, "show((pcall(function()", "", func() []any { return nil })
		g.line("show(%s + 1) end)))", g.any(1))
		g.environment = outer
	case 5:
		g.line("if %s and %s then return %s end", g.condition(1), g.number(1)+" > 4", g.values(1))
	default:
		g.function(depth)
	}
}

func (g *generator) field() string {
	return g.pick(g.tables...) + g.pick(".x", ".y", "[1]", "[2]", "[one]", "[one + 2]")
}

// number never has two literal operands, which lua5.1 could fold to a -0 that
// it would then confuse with 0.
func (g *generator) number(depth int) string {
	if depth == 0 {
		return g.pick(g.numbers...)
	}
	a, literal := g.number(g.IntN(depth)), g.pick("1", "2", "3", "0.5", "10", "-4")
	op := g.pick(" + ", " - ", " * ", " / ", " % ")
	switch g.IntN(9) {
	case 0:
		return "(" + literal + op + a + ")"
	case 1:
		return "(" + a + op + literal + ")"
	case 2:
		return "num(" + g.any(depth-1) + ")"
	case 3:
		return g.pick("math.floor(", "math.abs(", "-(", "math.ceil(") + a + ")"
	case 4:
		return g.pick("math.max(", "math.min(") + "num(text(" + a + ")), " + literal + ")"
	case 5:
		return "(" + g.condition(depth-1) + " and " + a + " or " + literal + ")"
	case 6:
		return "select('#', " + g.call(depth-1) + ")"
	}
	return "(" + a + op + g.number(depth-1) + ")"
}

func (g *generator) condition(depth int) string {
	switch choice := g.IntN(6); {
	case depth > 0 && choice < 2:
		return "(" + g.condition(depth-1) + g.pick(" and ", " or ", " and not ") + g.condition(depth-1) + ")"
	case depth > 0 && choice == 2:
		return "(" + g.any(depth-1) + g.pick(" == ", " ~= ", " and ", " or ") + g.any(depth-1) + ")"
	}
	return "(" + g.number(depth) + g.pick(" < ", " <= ", " > ", " >= ", " == ", " ~= ") + g.pick("2", g.number(0)) + ")"
}

func (g *generator) any(depth int) string {
	switch choice := g.IntN(9); {
	case choice == 0:
		return g.pick("nil", "true", "false", "'s'", "'12'", "6")
	case choice <= 2 && g.anys != nil:
		return g.pick(g.anys...)
	case choice == 3 && g.tables != nil:
		return g.field()
	case choice == 4 && depth > 0:
		return g.condition(depth)
	case choice == 5 && depth > 0:
		return "('<' .. text(" + g.number(depth-1) + ") .. '>')"
	case choice == 6 && depth > 0:
		return fmt.Sprintf(g.pick("%s", "(%s)"), g.call(depth-1))
	case choice == 7 && g.isVararg:
		return "..."
	}
	return g.number(depth)
}

func (g *generator) values(depth int) string {
	return g.some(3, ", ", func() string { return g.any(depth) })
}

func (g *generator) call(depth int) string {
	if g.functions == nil {
		return "num(" + g.values(depth) + ")"
	}
	return g.pick(g.functions...) + "(" + g.values(depth) + ")"
}
