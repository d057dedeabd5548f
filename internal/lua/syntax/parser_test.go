package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/lua/syntax"
)

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		"x = 1\nif x then\n  f()\n":                                 "2:1: expected 'end' to close the 'if' at line 2 but found the end of the file",
		"function f()\n  if x then\n    g()\nend\nfunction h() end": "it is the 'if' at line 2 that lacks its 'end'",
		"f(1,\n2\nx = 1":                                            "3:1: expected ')' to close the '(' at line 1 but found 'x'",
		"t = {a = 1\n b = 2}":                                       "a comma is missing",
		"repeat x() end":                                            "expected 'until' to close the 'repeat' at line 1",
		"f() end":                                                   "1:5: unexpected 'end'",
		"if a != b then end":                                        "1:6: expected 'then' but found '!'; write ~=",
		"if a = b then end":                                         "write == to compare",
		"if a && b then end":                                        "write 'and'",
		"if !a then end":                                            "write 'not'",
		"x += 1":                                                    "no compound assignment",
		"x ..= 'a'":                                                 "no compound assignment",
		"x = a // b":                                                "math.floor(a / b)",
		"// note":                                                   "comments start with --",
		"x = a ** b":                                                "write ^",
		"x == 1":                                                    "only compares",
		"goto done":                                                 "no goto",
		"::done::":                                                  "no labels",
		"while x do continue end":                                   "no continue",
		"if a then elif b then":                                     "write 'elseif'",
		"a.b\nc = 1":                                                "1:3: expected '=' or a call after 'b'",
		"f() = 1":                                                   "only a variable or a field can be assigned to",
		"x = ":                                                      "1:3: expected an expression but found the end of the file",
		"t.end = 1":                                                 "'end' is a reserved word",
		"t = {until = 1}":                                           "'until' is a reserved word",
		"for i 1, 2 do end":                                         "expected '=' or 'in'",
		"return 1 x = 2":                                            "the block to end after the 'return' at line 1",
		"break":                                                     "not inside a loop",
		"while x do f(function() break end) end":                    "not inside a loop",
		"function f() return ... end":                               "cannot use '...'",
		"x = f\n(g)()":                                              "2:1: ambiguous '('",
		"x = a:b":                                                   "expected the arguments of the call",
		"x = 'é' .. 'open\n'":                                       "1:12: unfinished string",
		"x = 'a\\":                                                  "unfinished string",
		"x = '\\300'":                                               "too large",
		"\r\n\r\nx = [==[ ]]":                                       "3:5: unfinished long string: the closing ]==] is missing",
		"--[[":                                                      "unfinished long comment",
		"x = 1..2":                                                  "malformed number '1..2'",
		"t = {" + strings.Repeat("1,", 1e6):                         "limit of 2000000 tokens",
		"x = 3x":                                                    "malformed number '3x'",
		"x = “a”":                                                   "U+201C",
		"x = " + strings.Repeat("(", 1e5):                           "nested more than 200 deep",
		strings.Repeat("do ", 1e5):                                  "nested more than 200 deep",
		"x = 1" + strings.Repeat(" ..'a'", 1e5):                     "nested more than 200 deep",
		"x = 1" + strings.Repeat("+1", 1e5):                         "chains more than 2000",
		"x = a" + strings.Repeat(".b()", 1e5):                       "chains more than 2000",
		"x = ((1" + strings.Repeat(strings.Repeat("+1", 1500)+")", 2): "chains more than 2000",
	} {
		if _, err := syntax.Parse("f.lua", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s\ngot:  %v\nwant: %s", source, err, want)
		}
	}
}

func TestLongFlatCodeIsWithinTheLimits(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("a.b.c = f(x + 1).y\n", 5000),
		"t = {" + strings.Repeat("a.b + 1, ", 5000) + "}",
		"if a then " + strings.Repeat("elseif a.b + 1 then ", 5000) + "end",
		"x = a.b" + strings.Repeat(" + f(a.b)", 1500),
	} {
		if _, err := syntax.Parse("f.lua", source); err != nil {
			t.Error(err)
		}
	}
}

func TestNamesAreResolved(t *testing.T) {
	chunk, err := syntax.Parse("f.lua", "\uFEFF#!/usr/bin/lua\nlocal a, b = a, 1\nfunction f(c) return function() b = c end end\nreturn a")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	syntax.Walk(chunk.Main, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Function:
			got = append(got, fmt.Sprintf("function %q with %d upvalues", n.Name, len(n.Upvalues)))
		case *syntax.Name:
			text := fmt.Sprint(chunk.Place(n.Pos), " ", n.Name)
			if v := n.Var; v != nil {
				text += fmt.Sprint(" from ", v.Pos, v.Captured, v.Reassigned)
			}
			got = append(got, text)
		}
		return true
	})
	const want = `function "" with 0 upvalues
f.lua:2:14 a
f.lua:3:10 f
function "f" with 1 upvalues
function "" with 2 upvalues
f.lua:3:33 b from {2 10} true true
f.lua:3:37 c from {3 12} true false
f.lua:4:8 a from {2 7} false false`
	if got := strings.Join(got, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestWalkVisitsEverythingInOrder(t *testing.T) {
	chunk, err := syntax.Parse("f.lua", `
local _ = {a, [b] = -c, name = (d).name}
local function _(...) do e[f], g = h + i, j:method(k, ...) end end
while l do m() end repeat n() until o
if p then q() elseif r then s() else t() end
for _ = u, v, w do x() end for _ in y do return z end`)
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	syntax.Walk(chunk.Main, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Name); ok {
			got += name.Name
		}
		return true
	})
	if want := "abcdefghijklmnopqrstuvwxyz"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
