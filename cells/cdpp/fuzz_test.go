package cdpp

import (
	"io"
	"testing"

	"github.com/folkwork/folkwork/internal/garble"
)

var specimens = []string{`-- m.ma --
#include(m.inc)
[top]
components : s
in : go
out : done
link : go in@s
link : out@s done
[s]
type : cell
dim : (3,4)
delay : transport
defaultDelayTime : 10
border : wrapped
neighbors : s(0,-1) s(0,0) s(0,1) s(1,0)
initialValue : 0
initialRowValue : 1 01?1
initialCellsValue : m.val
in : in
out : out
link : in in@s(0,0)
link : seen@s(2,3) out
portInTransition : in@s(0,0) arrive
zone : edge { (2,3)..(2,3) }
localTransition : r
[r]
#macro(grow)
rule : { (0,0) } 0 { t }
[edge]
rule : { send(seen, cellPos(1)) + time } { 5 + randInt(3) } { trueCount > 1 or stateCount(?) = 1 }
rule : 0 5 { t }
[arrive]
rule : { portValue(thisPort) } 1 { (0,0) < 9 }
else : r
-- m.inc --
#BeginMacro(grow)
rule : { if((0,1) > 0.5, (0,-1) * 2, 1) } 20 { (0,0) != (1,0) and not isUndefined((0,1)) }
#EndMacro
-- m.val --
(0,1) = 1
(2,2) = -3.5
-- m.ev --
00:00:00:015 go 7
-- m.pal --
[0;1.5] 255 128 0
`, `-- m.ma --
[top]
components : s
[s]
type : cell
height : 2
width : 2
delay : inertial
neighbors : (0,0) (0,1) (-1,0)
neighborPorts : heat wet
stateVariables : a b
stateValues : 1 2
initialVariablesValue : m.var
initialValue : 1
initialMapValue : m.map
localTransition : r
[r]
rule : { ~heat := $a + (0,1)~wet; ~wet := [1,$b]!1; } { $a := remainder($a + 1, 3); } 10 { stateCount(1, ~heat) < 2 }
rule : { ~heat := [comb(4, 2), nth_prime(3), fact(5)]; } { $b := gcd(6, 4) + nextPrime(7); } 7 { isPrime(5) xor odd($b) }
rule : { ~wet := binomial(3, 0.5) + poisson(2) + gamma(1, 2) + beta(1, 2) + root(8, 3); } 3 { t }
-- m.var --
(0,0) = 3 4
-- m.map --
1
0
?
2
-- m.pal --
VALIDSAVEDFILE
0,0,255
0,1
`, `-- m.ma --
[top]
components : inner b
link : out@inner in@b
[inner]
components : a
out : out
link : out@a out
[a]
type : flat
dim : (2,1,2)
neighbors : a(0,0,0) a(1,0,-1)
initialValue : ?
out : out
link : out@a(0,0,0) out
localTransition : r
[b]
type : cell
dim : (1,3)
defaultDelayTime : 0
neighbors : b(0,0)
initialValue : 0
initialRow : 0 1 2 3
in : in
link : in in@b(0,1)
localTransition : r
[r]
rule : { uniform(0, 1) } 10 { random < 0.9 }
`}

// FuzzModel garbles a model and the files that it names, and runs what still loads.
func FuzzModel(f *testing.F) {
	for _, archive := range specimens {
		if _, _, err := Load(garble.Files(archive), "m.ma", Options{}); err != nil {
			f.Fatal(err)
		}
		f.Add(archive, garble.Some(), false)
	}
	f.Fuzz(func(t *testing.T, archive string, edits []byte, asCDPP bool) {
		files, options := garble.Files(garble.Text(archive, edits)), Options{AsCDPP: asCDPP, Strict: asCDPP}
		if files["m.ev"] != nil {
			options.Events = "m.ev"
		}
		_, _ = ReadPalette(files, "m.pal")
		model, _, err := Load(files, "m.ma", options)
		if err != nil {
			return
		}
		for _, space := range model.Spaces() {
			if space.Cells() > 1000 {
				return
			}
		}
		run := model.Start(1)
		changes := NewChangeWriter(io.Discard, run)
		run.Watch(changes.Add)
		for range 8 {
			if next, ok := run.Next(); ok && run.Advance(next) != nil {
				return
			}
		}
		again := model.Start(1)
		if err := again.Load(run.Save(nil)); err != nil || again.Digest() != run.Digest() {
			t.Fatalf("it does not come back the same from a save: %v", err)
		}
	})
}
