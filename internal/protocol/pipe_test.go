package protocol

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLinesAsWindowsWritesThem(t *testing.T) {
	var answers strings.Builder
	p := opened(t, "duel")
	requests := "\ufeff{\"id\": 1, \"op\": \"call\", \"function\": \"now\"}\r\n\r\n{\"id\": 2, \"op\": \"listen\"}"
	check(t, p.ServeLines(strings.NewReader(requests), &answers))
	if want := "{\"id\":1,\"result\":{\"value\":0}}\n{\"id\":2,\"result\":{}}\n"; answers.String() != want {
		t.Errorf("the answers are %q", &answers)
	}
}

func TestPacketsAreFramedHoweverTheyArrive(t *testing.T) {
	framed := func(packets ...string) (stream []byte) {
		for _, packet := range packets {
			stream = append(binary.LittleEndian.AppendUint32(stream, uint32(len(packet))), packet...)
		}
		return stream
	}
	p := opened(t, "duel")
	stream := framed(string(rune(askResult))+`{"op": "call", "function": "now"}`, "", string(rune(askResult))+"{}")
	want := framed("\x00{\"value\":0}", "\x01the packet is malformed", "\x01a request needs an op, which is text")
	var answers bytes.Buffer
	if check(t, p.ServePackets(iotest.OneByteReader(bytes.NewReader(stream)), &answers)); !bytes.Equal(answers.Bytes(), want) {
		t.Errorf("the answers are %q", &answers)
	}
	for _, length := range []int{1, 4, len(stream) - 1} {
		if p.ServePackets(bytes.NewReader(stream[:length]), &answers) == nil {
			t.Errorf("a stream that is cut at %d bytes passes", length)
		}
	}
}

func TestAClientThatListensFirstHearsSetup(t *testing.T) {
	p := newParty(t)
	p.ask("listen", object{"types": []string{"spawn"}})
	p.ask("open", object{"scenario": "duel"})
	if got := strings.Join(p.events(0), ", "); got != "spawn 1 0, spawn 2 0" {
		t.Errorf("it polled %s", got)
	}
}
