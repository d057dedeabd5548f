package cdpp_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/folkwork/folkwork/cells/cdpp"
)

// wired is the template's [top] with an input that leads to the port "in" of s(0,1).
var wired = []string{"components : s", "components : s in : go link : go go@s", "type : cell", "type : cell in : go link : go in@s(0,1)"}

const event = "00:00:00:005 go 7\n"

func TestModels(t *testing.T) {
	for name, c := range map[string]struct {
		files fstest.MapFS
		want  string
	}{
		"sources of values in order": {folder(edit("initialMapValue : a.map", keep), "a.map", "1\n2\n?\n4\n.5\n-6e0"), "1 2 ? 4 0.5 -6"},
		"rows, then a file": {
			folder(edit("initialCellsValue : a.val initialRowValue : 1 1?3 initialRow : 1 9 9 9 0 7 8 9", keep), "a.val", "( 1, 2 )=0.1 % note\n"),
			"7 8 9 1 ? 0.1",
		},
		"tuples": {folder(edit("initialCellsValue : a.val", keep, "Value : 0", "Value : [1, 2]"), "a.val", "(0,0) = [ 3 , ? ]\n"), "[3 ?]" + strings.Repeat(" [1 2]", 5)},
		"any case, Windows paths and line ends": {
			folder(strings.ReplaceAll("#INCLUDE( Lib\\Macros.INC )\n"+edit(`initialCellsValue : ..\old\A.Val`, "RULE:{#Macro(Twice)}1{time=0}"+" "+keep), "\n", "\r\n"),
				"lib/macros.inc", "Notes.\r#beginmacro(TWICE)\r#macro(one) % nested\r* 2\r#endmacro\r#BeginMacro(one)\r(0,0)\r#EndMacro", "a.VAL", "\ufeff(0,1) = 4\r\n"),
			"0 8 0 0 0 0",
		},
		"later zones win": {
			folder(edit("zone : one { (1,2)..(0,1) } zone : two {(0,0), (1, 1) .. (1,1)}", keep+" [one] rule : 1 1 {t} [two] rule : 2 1 {t}")),
			"2 1 1 0 2 1",
		},
		"an input with no rules":           {folder(edit("", keep, wired...), "m.ev", event), "0 7 0 0 0 0"},
		"an input with rules, and else":    {folder(edit("portInTransition : in@s(0,1) a", keep+" [a] rule : 1 1 { portValue(in) = 1 } else : b [b] rule : { portValue(thisPort) * 2 } 1 {t}", wired...), "m.ev", event), "0 14 0 0 0 0"},
		"a tuple as an event":              {folder(edit("", keep, wired...), "m.ev", "% note\n0:0:0:5:0 GO [1, 2]"), "0 [1 2] 0 0 0 0"},
		"pasted spaces, and keys in turns": {folder(edit("initialRow\u00a0:\u00a00 1 2 3 in : a initialRow : 1\u200b 4 5 6 in : b", keep)), "1 2 3 4 5 6"},
		"a bad offset that is not tried":   {folder(edit("", keep+" rule : 1 1 { (5,5) = 1 }")), "0 0 0 0 0 0"},
		"notes in an unused section":       {folder(edit("", keep+"\n[notes]\nAny # old text")), "0 0 0 0 0 0"},
		"offsets that wrap onto one cell": {
			folder(edit("", "rule : { if((0,1) = ? and (0,-1) != ?, undefCount + 1, 0) } 1 {t}", "(2,3)", "(1,2)", "nowrapped", "wrapped")), "2 2",
		},
		"send, through nested models, to another space": {
			folder(edit("out : o link : shout@s(1,1) o", "rule : { send(shout, 3); ~out := 1; } 1 { time = 0 and cellPos(0) * cellPos(1) = 1 } "+keep+
				" [box] components : u in : i link : i in@u(0,0)"+
				" [u] type : cell dim : (1,1) neighbors : (0,0) initialValue : 0 localTransition : u "+keep,
				"components : s", "components : s box link : o@s i@box")),
			"0 0 0 0 1 0 3",
		},
	} {
		if got := try(c.files, cdpp.Options{}).final(); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestSlips(t *testing.T) {
	values := func(text string) fstest.MapFS { return folder(edit("initialCellsValue : a.val", keep), "a.val", text) }
	variables := func(text string) fstest.MapFS {
		return folder(edit("stateVariables : a stateValues : 1 initialVariablesValue : a.val", "rule : {$a} 1 {t}"), "a.val", text)
	}
	inertial := append([]string{"transport", "inertial"}, wired...)
	for _, c := range []struct {
		files                 fstest.MapFS
		ours, theirs, warning string
	}{
		{values("(0,0) = 1\n(0,1) = 2"), "1 2 0", "1 0 0", "a.val:2:1: the last line has no newline"},
		{values("% (0,0) = 1\n% a = b\n"), "0 0 0", "1 0 0", "a.val:1:1: the line is commented out"},
		{values("(0,0) = 1,5\n"), `a.val:1:9: "1,5" is not a number`, "1 0 0", "reads it as 1"},
		{values("\n(0,0) 1\n"), "a.val:2:1: expected a line such as", "0 0 0", "skips the line"},
		{values("(2,0) = 1\n"), "a.val:1:1: the cell (2,0) is outside [s]", "0 0 0", "skips the line"},
		{variables("(0,1) = `70\n"), "a.val:1:9: \"`70\" is not a number", "1 0 1", "reads it as 0"},
		{variables("(0,1) = ?\n"), "1 ? 1", "1 0 1", "reads it as 0"},
		{folder(edit("initialMapValue : a.map", keep), "a.map", "1\n\n2\n3\n4\n5\n6\n"), "1 2 3", "1 0 2", "a.map:2:1: the line has no number"},
		{folder(edit("initialRow : 0 1 x 3", keep)), `m.ma:12:18: "x" is not a number`, "1 0 3", "reads it as 0"},
		{folder(edit("initialValue : 4", keep)), `m.ma:12:16: "initialValue" takes one value`, "0 0 0", "uses only the first"},
		{folder(edit("initialRowValues : 0 111", keep)), `m.ma:12:1: unknown key "initialRowValues"; did you mean`, "0 0 0", "ignores the key"},
		{folder(edit("zone : z { (0,1)..(0,9) }", keep+" [z] rule : 1 1 {t}")), "m.ma:12:19: the cell (0,9) is outside", "0 1 1", "leaves out"},
		{folder(edit("", keep, "transport", "inertal")), `m.ma:6:9: the delay "inertal" is neither`, "0 0 0", "takes it as transport"},
		{folder(edit("", keep, "nowrapped", "wraped")), `m.ma:8:10: the border "wraped" is neither`, "0 0 0", "takes it as nowrapped"},
		{folder(edit("", keep, ": 10", ": 0.5")), `m.ma:7:20: "0.5" is not a whole number`, "0 0 0", "reads it as 0"},
		{folder(edit("", "rule : 1 1 { (0,-1) < 9 }\noops\nrule : 2 1 {t}")), `m.ma:15:1: a stray "oops" stands between rules`, "0 1 1", "drops all the rules after it"},
		{folder(edit("", "regla : 3 1 {t}\n"+keep)), `m.ma:14:1: unknown key "regla"`, "0 0 0", "ignores the key"},
		{folder(edit("", "rule 3 1 {t}\n"+keep)), `m.ma:14:1: "rule" follows no key`, "0 0 0", "ignores it"},
		{folder(edit("", "rule : { (0,0)!0 } 1 {t}")), "0 0 0", "? ? ?", "takes !0 of a plain number as undefined"},
		{folder(edit("", "rule : { (0,0,0) } 1 {t}")), "m.ma:14:10: (0,0,0) is not among", "? ? ?", "reads (0,-1)"},
		{folder(edit("", keep+" rule : {$x} 1 {t}")), `m.ma:14:30: [s] has no state variable "x"`, "0 0 0", "if it gets here"},
		{folder(edit("", keep, inertial...), "m.ev", event), "0 7 0", "0 0 0", `loses what arrives at the port "in"`},
		{
			folder(edit("portInTransition : in@s(0,1) a", keep+" [a] rule : 1 1 {f} else : b [b] rule : 2 1 {t}", wired...), "m.ev", event),
			"0 2 0", "0 0 0", "drops the results of the rules in [b]",
		},
	} {
		if got := try(c.files, cdpp.Options{}).final(); !strings.HasPrefix(got, c.ours) {
			t.Errorf("got %s\nwant %s", got, c.ours)
		}
		if o := try(c.files, cdpp.Options{AsCDPP: true}); !strings.HasPrefix(o.final(), c.theirs) || !strings.Contains(o.warnings, c.warning) {
			t.Errorf("as CD++: got %s with %s\nwant %s with %s", o.final(), o.warnings, c.theirs, c.warning)
		}
	}
}

func TestErrors(t *testing.T) {
	rules := func(text string) fstest.MapFS { return folder(edit("", text)) }
	keys := func(text string, others ...string) fstest.MapFS { return folder(edit(text, keep), others...) }
	swap := func(old, with string) fstest.MapFS { return folder(edit("", keep, old, with)) }
	macros := func(text string) fstest.MapFS {
		return folder(edit("#include(a.inc)", "rule : {#macro(m0)} 1 {t}"), "a.inc", text)
	}
	var bomb strings.Builder
	for i := range 40 {
		fmt.Fprintf(&bomb, "#BeginMacro(m%d)\n#macro(m%d) #macro(m%[2]d)\n#EndMacro\n", i, i+1)
	}
	for want, files := range map[string]fstest.MapFS{
		"m.ma:13:2: no rule of [r] is true, in cell s(0,0) at 00:00:00:100":                      rules("rule : 1 100 { (0,0) = 0 }"),
		"m.ma:14:18: (1,0) is not among the neighbors of [s], in cell s(0,0) at 00:00:00:000":    rules("rule : 1 1 {t or (1,0) = 1}"),
		"m.ma:15:8: a loop of zero delays stops time: 34335 rounds have not settled it, in cell": rules("rule : 0 1 {f}\nrule : {1 - (0,0)} 0 {t}"),
		"m.ma:14:8: the rule's delay is negative or undefined, in cell s(0,0)":                   rules("rule : 0 {(0,-1)} {t}"),
		"m.ma:14:8: a delay of":                                          rules("rule : 1 inf {t}"),
		`m.ma:14:9: no link leaves by the port "o", in cell`:             rules("rule : {send(o, 1)} 1 {t}"),
		`m.ma:14:13: "+" needs a number, but got a tuple`:                rules("rule : {[1] + 1} 1 {t}"),
		"m.ma:14:12: a tuple of 1 has no element 1":                      rules("rule : {[1]!1} 1 {t}"),
		"m.ma:14:9: cellPos needs a dimension from 0 to 1":               rules("rule : {cellPos(2)} 1 {t}"),
		`m.ma:14:9: unknown word "sqr"; did you mean "sqrt"?`:            rules("rule : {sqr(2)} 1 {t}"),
		"m.ma:14:9: min takes 2 arguments, not 3":                        rules("rule : {min(1, 2, 3)} 1 {t}"),
		"m.ma:14:13: this is a number, where a condition":                rules("rule : 1 1 {(0,0)}"),
		"m.ma:14:9: this is a condition, where a number":                 rules("rule : {1 = 1} 1 {t}"),
		`m.ma:14:19: expected "}", but found "="`:                        rules("rule : 1 1 {1 = 1 = 1}"),
		`m.ma:14:14: expected "}", but the rules end here`:               rules("rule : 1 1 {t"),
		`m.ma:14:10: [s] has no neighbor port "p"`:                       rules("rule : {~p := 1;} 1 {t}"),
		"m.ma:14:9: portValue can be used only":                          rules("rule : {portValue(in)} 1 {t}"),
		"nested more than 1000 deep":                                     rules("rule : {" + strings.Repeat("(", 5000) + "} 1 {t}"),
		"m.ma:13:2: the section [r] has no rule":                         rules(""),
		`a.inc:5:8: the macro "m0" includes itself: m0 → b → m0`:         macros("#BeginMacro(m0)\n#macro(b)\n#EndMacro\n#BeginMacro(b)\n#macro(m0)\n#EndMacro"),
		`m.ma:14:16: there is no macro "m0"; did you mean "m1"?`:         macros("#include(a.inc)\n#BeginMacro(m1)\n#EndMacro"),
		`a.inc:1:1: the macro "m0" has no #EndMacro`:                     macros("#BeginMacro(m0)\n1"),
		"or used more than 1048576 times":                                macros(bomb.String() + "#BeginMacro(m40)\n#EndMacro"),
		"m.ma:5:7: the space (100000,100000) is too large":               swap("(2,3)", "(100000,100000)"),
		"m.ma:5:7: a space has from 2 to 16 dimensions":                  swap("(2,3)", "(2,0)"),
		`m.ma:2:16: the component "Gen" needs the C++ class "Generator"`: swap("components : s", "components : s Gen@Generator"),
		"m.ma:2:16: [top] is used twice":                                 swap("components : s", "components : s top"),
		`m.ma:11:19: there is no section [rr]; did you mean "r"?`:        swap(": r", ": rr"),
		"m.ma:1:1: there is no section [top]":                            swap("[top]", "[main]"),
		"m.ma:3:2: the cell space [s] needs the cell itself, (0,0)":      swap("s(0,0)", ""),
		"m.ma:3:2: the cell space [s] needs an initialValue":             swap("initialValue : 0", ""),
		`m.ma:3:2: space "s": s(0,1) has no rule`:                        swap("localTransition : r", "zone : r { (0,0) }"),
		"m.ma:12:21: the row has 2 characters for a width of 3":          keys("initialRowValue : 0 11"),
		"m.ma:12:14: there is no row 2":                                  keys("initialRow : 2 1 1 1"),
		"m.ma:12:14: the row has 2 values":                               keys("initialRow : 0 1 1"),
		"m.ma:12:20: there are 2 state values for 1":                     keys("stateVariables : a stateValues : 1 2"),
		`m.ma:12:21: a.vel: no such file; did you mean "a.val"?`:         keys("initialCellsValue : a.vel", "a.val", ""),
		"a.map:2:1: the file ends after 2 values":                        keys("initialMapValue : a.map", "a.map", "1\n2\n"),
		"a.val:1:9: there are 2 values for 1":                            keys("stateVariables : a initialVariablesValue : a.val", "a.val", "(0,0) = 1 2\n"),
		`m.ma:12:8: [s] declares no port "go"`:                           keys("link : go in@s(0,0)"),
		"m.ma:12:22: the cell (9,9) is outside":                          keys("in : go link : go in@s(9,9)"),
		"m.ma:12:8: write a zone as":                                     keys("zone : r (0,0)"),
		`m.ev:1:1: "5" is not a time`:                                    folder(edit("", keep, wired...), "m.ev", "5 go 1"),
		`m.ev:1:9: [top] declares no port "ga"; did you mean "go"?`:      folder(edit("", keep, wired...), "m.ev", "0:0:0:1 ga 1"),
		"m.ev:2:1: an event is a time, a port and a value":               folder(edit("", keep, wired...), "m.ev", event+"0:0:0:1 go"),
		`"else" leads back to [a]`:                                       folder(edit("portInTransition : in@s(0,1) a", keep+" [a] rule : 1 1 {f} else : a")),
	} {
		if o := try(files, cdpp.Options{}); o.err == nil || !strings.Contains(o.err.Error(), want) {
			t.Errorf("got %v\nwant %s", o.err, want)
		}
	}
}

func TestRunWarnings(t *testing.T) {
	overlapping := folder(edit("", "rule : 1 1 { cellPos(1) = 2 }\nrule : 0 1 { cellPos(1) < 2 }\nrule : 2 1 { cellPos(0) = 1 and (0,0) = 1 }"))
	if o := try(overlapping, cdpp.Options{}); o.warnings != "" {
		t.Errorf("without Strict: %s", o.warnings)
	}
	want := "m.ma:16:8: two rules are true at once: this one and the one on line 14, in cell s(1,2) at 00:00:00:001"
	if o := try(overlapping, cdpp.Options{Strict: true}); !strings.HasPrefix(o.warnings, want) || o.final() != "0 0 1 0 0 1" {
		t.Errorf("got %s with %s\nwant %s", o.final(), o.warnings, want)
	}
	for _, condition := range []string{"? < 1", "random > 2"} {
		o := try(folder(edit("", "rule : 1 1 {"+condition+"}")), cdpp.Options{})
		if o.final() != "0 0 0 0 0 0" || strings.Count(o.warnings, "unknown or random") != 1 {
			t.Errorf("%s: got %s with %s", condition, o.final(), o.warnings)
		}
	}
}

func TestMangledModelsDoNotPanic(t *testing.T) {
	texts := []string{
		edit("neighborPorts : p stateVariables : a initialVariablesValue : a.val initialRow : 0 1 ? 2\n#include(a.inc)\n"+
			"zone : z { (0,0)..(1,1) } portInTransition : in@s(0,1) z out : o link : o@s(0,0) o",
			"rule : { ~p := [$a, #macro(m)]!1; } { $a := if(odd(time), -1, stateCount(1, ~p)); } 90 { not (0,1)~p >= 2 or t }\n"+
				"[z] rule : { 1 - (0,0) } { 50 + random } { t }", wired...),
		"(0,0) = 1\n(1,1) = [1,2]\n", "#BeginMacro(m)\n(0,-1) / 2\n#EndMacro\n", event,
	}
	pieces := strings.Fields("( ) { } [ ] : := ; , .. # % @ ~ $ ! - ? 0 99999999999 é \x00 rule link")
	r := rand.New(rand.NewPCG(1, 2))
	ran := 0
	for i := range 6000 {
		mangled := append([]string(nil), texts...)
		for range 1 + r.IntN(2) {
			text := &mangled[max(0, r.IntN(8)-4)]
			at := r.IntN(len(*text))
			*text = (*text)[:at] + pieces[r.IntN(len(pieces))] + (*text)[min(len(*text), at+r.IntN(4)):]
		}
		files := folder(mangled[0], "a.val", mangled[1], "a.inc", mangled[2], "m.ev", mangled[3])
		o := try(files, cdpp.Options{AsCDPP: i%2 == 0})
		if o.err == nil {
			ran++
		} else if place, _, _ := strings.Cut(o.err.Error(), ":"); files[place] == nil {
			t.Fatalf("the error names no file: %v", o.err)
		}
	}
	if ran < 100 {
		t.Errorf("only %d of the models ran", ran)
	}
}
