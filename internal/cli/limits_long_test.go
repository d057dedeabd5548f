//go:build long && linux

package cli_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
)

// A cost is what one run of the command took.
type cost struct {
	cpu    time.Duration
	peakMB int64
	status int
	output string
}

// costOf runs a command after some words for the shell, such as a ulimit.
func costOf(t *testing.T, before, line string) cost {
	if _, err := os.Stat("/usr/bin/time"); err != nil {
		t.Skip("this needs GNU time")
	}
	// A child's peak starts at its parent's, so a small program has to be that parent.
	cmd := exec.Command("sh", "-c", before+" /usr/bin/time -f %M folk "+line+"; exit $?")
	output, _ := cmd.CombinedOutput()
	text := strings.TrimSpace(string(output))
	last := strings.LastIndexByte(text, '\n') + 1
	usage := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	c := cost{cpu: time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), status: cmd.ProcessState.ExitCode(), output: text[:last]}
	_, _ = fmt.Sscan(text[last:], &c.peakMB)
	c.peakMB >>= 10
	return c
}

// repeat writes about so many MB of a text.
func repeat(w io.Writer, text string, mb int) {
	piece := []byte(strings.Repeat(text, 1<<20/len(text)))
	for range mb {
		_, _ = w.Write(piece) // to memory
	}
}

// gzipped returns a file of a start and then gigabytes of a text, as members of one MB each.
func gzipped(start, text string) string {
	member := func(write func(io.Writer)) string {
		var b strings.Builder
		z := gzip.NewWriter(&b)
		write(z)
		z.Close()
		return b.String()
	}
	return member(func(w io.Writer) { fmt.Fprint(w, start) }) + strings.Repeat(member(func(w io.Writer) { repeat(w, text, 1) }), 4000)
}

func zstdOf(start, text string, mb int) []byte {
	var b bytes.Buffer
	z, _ := zstd.NewWriter(&b, zstd.WithEncoderLevel(zstd.SpeedFastest))
	fmt.Fprint(z, start)
	repeat(z, text, mb)
	z.Close()
	return b.Bytes()
}

func zipped(text string, mb int) string {
	var b strings.Builder
	archive := zip.NewWriter(&b)
	w, _ := archive.Create("a.csv")
	repeat(w, text, mb)
	archive.Close()
	return b.String()
}

// saveOf puts the header of a save before a body.
func saveOf(body []byte) string {
	sum := sha256.Sum256(body)
	return "FOLKSAVE\x01\x00\x00\x00" + string(binary.LittleEndian.AppendUint64(nil, uint64(len(body)))) + string(sum[:]) + string(body)
}

// It logs the time that each takes.
func TestInputPastALimitIsRefusedInLittleMemory(t *testing.T) {
	t.Chdir(t.TempDir())
	const breed = `function a.live(me) spawn("a") spawn("a") end`
	var fields, layers []string
	aliases := "a0: &a0 [1, 1]\n"
	for i := range 100 {
		fields, layers = append(fields, fmt.Sprintf("f%d: number, l%[1]d: list of number", i)), append(layers, fmt.Sprintf("l%d: 1", i))
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	living := func(kind string) string { return "kinds: {a: " + kind + "}\nlockstep: {phases: [a.live]}" }
	const first = "function setup() spawn('a') end\n"
	lay(t, ".", map[string]string{
		"text.gz": gzipped("a,b\n", "1,2\n"), "list.json.gz": gzipped("[", "1,"), "text.zip": zipped("1,2\n", 300), "small.csv": "a\n1",
		"bomb.folk": saveOf(zstdOf("", "\x00", 3000)), "inputs.folk": saveOf(zstdOf("\xa1\x66inputs\x9a\x06\x40\x00\x00", "\xa0", 100)),
		"bomb.society": gzipped("folkwork society\x00\x01", "\x00"), "huge.map": "type octile\nheight 16000\nwidth 16000\nmap\n",
		"huge.ma": strings.Replace(fmt.Sprintf(cellModel, ""), "(2,2)", "(30000,30000)", 1), "deep.json": strings.Repeat("[", 1e7),
		"deep.tmx": "<map>" + strings.Repeat("<group>", 1e6),
		"bomb.tmx": `<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8"><layer><data encoding="base64" compression="zstd">` +
			base64.StdEncoding.EncodeToString(zstdOf("", "\x00", 3000)) + "</data></layer></map>",
	})
	if err := os.Truncate("small.csv", 5<<30); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ name, says, yaml, lua, line string }{
		{name: "agents", says: "agents=N", yaml: living("{}"), lua: first + breed},
		{name: "wide agents", says: "world=N", yaml: living("{fields: {" + strings.Join(fields, ", ") + "}}"), lua: first + breed},
		{name: "bodies", says: "world=N", yaml: living("{body: {speed: 1}}") + "\nmap: {size: 500}",
			lua: first + `function a.live(me) for i = 1, 2 do place(spawn("a"), random.uniform(0, 500), random.uniform(0, 500)) end end`},
		{name: "minds", says: "world=N", yaml: living("{body: {speed: 1}}") + "\nmap: {size: 5}\nbeliefs: {kinds: a, rules: {layers: {friend: {}}}}",
			lua: first + `function a.live(me) for i = 1, 2 do local b = spawn("a") believe(b, "friend", me, b, 1) end end`},
		{name: "a list", says: "world=N", yaml: living("{fields: {l: list of number}}"),
			lua: first + "function a.live(me) local l = me.l for i = 1, 1000 do l[#l + 1] = i end end"},
		{name: "a map", says: "world=N", yaml: living("{fields: {m: map of number}}"),
			lua: first + "function a.live(me) local m = me.m for i = 1, 1000 do m[now() * 1000 + i] = i end end"},
		{name: "texts", says: "world=N", yaml: living("{fields: {l: list of string}}"),
			lua: first + "local s = ('x'):rep(1e5) function a.live(me) table.insert(me.l, now() .. s) end"},
		{name: "timers", says: "pending=N", yaml: living("{}"),
			lua: first + "function a.on.m() end function a.live(me) for i = 1, 1000 do after(1e9, me, 'm') end end"},
		{name: "heavy timers", says: "world=N", yaml: living("{}"),
			lua: first + "local t = {} for i = 1, 1000 do t[i] = i end function a.on.m() end function a.live(me) after(1e9, me, 'm', t) end"},
		{name: "echoes", says: "instant=N", yaml: "kinds: {a: {}}", lua: "function a.on.m(me) send(me, 'm') end function setup() send(spawn('a'), 'm') end"},
		{name: "spawning setup", says: "--limit", yaml: "kinds: {a: {}}", lua: "function setup() while true do spawn('a') end end"},
		{name: "loop", says: "steps=N", lua: "function setup() while true do end end"},
		{name: "tables", says: "memory=N", lua: "function setup() local t = {} while true do t = {t, t} end end"},
		{name: "closures", says: "--limit", lua: "function setup() local f while true do local g = f f = function() return g end end end"},
		{name: "items", says: "--limit", lua: "function setup() local t = {} while true do t[#t + 1] = 1 end end"},
		{name: "keys", says: "--limit", lua: "function setup() local t = {} for i = 1, 1e12 do t['k' .. i] = i end end"},
		{name: "doubling", says: "memory=N", lua: "function setup() local s = 'x' while true do s = s .. s end end"},
		{name: "links", says: "memory=N", yaml: "kinds: {a: {}}\nnetworks: [n]",
			lua: "function setup() for i = 1, 1e5 do spawn('a') end generate(networks.n, 'a', 'complete') end"},
		{name: "deep Lua", says: "nesting=N", lua: "x = " + strings.Repeat("(", 1e6)},
		{name: "long Lua", says: "tokens=N", lua: "x = {" + strings.Repeat("1,", 5e6) + "}"},
		{name: "aliases", says: "aliases=N", yaml: aliases},
		{name: "deep YAML", says: "nesting=N", yaml: "a: " + strings.Repeat("[", 1e6)},
		{name: "long YAML", says: "yaml=N", yaml: "a: [" + strings.Repeat("1,", 2e7) + "]"},
		{name: "blank map", says: "tiles=N", yaml: "map: {size: 16000}"},
		{name: "layers", says: "cells=N", yaml: "map: {size: 4096, layers: {" + strings.Join(layers, ", ") + "}}"},
		{name: "society", says: "5000000", yaml: "society: {people: 1e9}"},
		{name: "file", says: "file=N", yaml: "data: {d: small.csv}"},
		{name: "gzip", says: "unpacked=N", yaml: "data: {d: text.gz}"},
		{name: "zip", says: "unpacked=N", yaml: "data: {d: text.zip}"},
		{name: "JSON", says: "unpacked=N", yaml: "data: {d: list.json.gz}"},
		{name: "deep JSON", says: "nesting=N", yaml: "data: {d: deep.json}"},
		{name: "network", says: "unpacked=N", yaml: "networks: {n: text.gz}"},
		{name: "input", says: "unpacked=N", line: "run duel --input text.gz"},
		{name: "save", says: "save=N", line: "resume bomb.folk"},
		{name: "saved inputs", says: "save=N", line: "resume inputs.folk"},
		{name: "saved society", says: "save=N", line: "society bomb.society"},
		{name: "map file", says: "tiles=N", line: "map huge.map"},
		{name: "deep map", says: "nesting=N", line: "map deep.tmx"},
		{name: "packed layer", says: "bomb.tmx", line: "map bomb.tmx"},
		{name: "cells", says: "cells=N", line: "cells huge.ma"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.line == "" {
				lay(t, ".", map[string]string{"world.yaml": "format: 1\nscript: s.lua\n" + c.yaml, "s.lua": c.lua})
				c.line = "run ."
			}
			got := costOf(t, "ulimit -d 2097152;", c.line)
			t.Logf("%.1f s, %d MB", got.cpu.Seconds(), got.peakMB)
			if got.status != 1 || !strings.Contains(got.output, c.says) {
				t.Errorf("status %d\n%.400s", got.status, got.output)
			}
			// A cap on addresses leaves less, so another limit may be met first.
			got = costOf(t, "ulimit -v 2097152;", c.line)
			if got.status != 1 || !strings.Contains(got.output, c.says) && !strings.Contains(got.output, "--limit") {
				t.Errorf("under ulimit -v: status %d\n%.400s", got.status, got.output)
			}
		})
	}
}
