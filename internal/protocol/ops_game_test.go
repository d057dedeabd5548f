package protocol

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/sim"
)

func TestEditsByRequestReplayFromTheLog(t *testing.T) {
	p := opened(t, "hole")
	id := p.ask("apply", object{"edit": "spawn", "to": "stranger", "args": []any{object{"name": "Ada"}}})["agent"]
	p.ask("apply", object{"edit": "set", "to": id, "args": []any{"health", 3}})
	p.ask("apply", object{"edit": "drive", "to": id})
	p.refused(Invalid, "apply", object{"edit": "walk", "to": id, "args": []any{1, 1}})
	p.refused(BadRequest, "find_path", object{"kind": "stranger", "from": []int{1}})
	p.ask("advance", object{"by": 4})
	if got := p.ask("get", object{"agent": id, "field": "health"})["value"]; got != 3.0 {
		t.Errorf("its health is %v", got)
	}
	again := plainRun(t, "hole", 1)
	for line := range strings.Lines(p.ask("input_log")["log"].(string)) {
		var in folkwork.Input
		check(t, json.Unmarshal([]byte(line), &in))
		check(t, again.Send(in))
	}
	if check(t, again.RunUntil(4*sim.Second)); again.Digest() != p.digest() {
		t.Error("the log ends on another digest")
	}
}

func (p party) events(limit int) (all []string) {
	for more := true; more; {
		answer := p.ask("poll", object{"max": limit})
		for _, e := range answer["events"].([]any) {
			all = append(all, fmt.Sprint(e.(object)["type"], " ", e.(object)["agent"], " ", e.(object)["time"]))
		}
		more = answer["more"].(bool)
	}
	return all
}

func TestEachClientPollsItsOwnEventsEvenOfALaterRun(t *testing.T) {
	first := opened(t, "duel")
	second := party{first.Session.Client(), t}
	first.ask("listen", object{"types": []string{"message"}})
	second.ask("listen", object{"types": []string{"stage", "message"}})
	first.ask("restart", object{"seed": 5})
	first.ask("run")

	var messages, both []string
	twin := plainRun(t, "duel", 5)
	twin.Watch(func(r sim.Record) {
		if line := fmt.Sprint(r.What, " ", r.Agent.ID(), " ", r.Time.Seconds()); r.What == sim.Received {
			messages, both = append(messages, line), append(both, line)
		} else if r.What == sim.Began {
			both = append(both, line)
		}
	})
	check(t, twin.Finish())
	if a, b := first.events(2), second.events(0); len(a) == 0 || !reflect.DeepEqual(a, messages) || !reflect.DeepEqual(b, both) {
		t.Errorf("they polled\n%q\n%q\nwant\n%q\n%q", a, b, messages, both)
	}
}

func TestAClientThatFallsBehindIsTold(t *testing.T) {
	keen := opened(t, "queue")
	idle := party{keen.Session.Client(), t}
	keen.Listen(folkwork.AllEvents)
	idle.Listen(folkwork.Spawned)
	for seed := 0; keen.hosting.dropped == 0; seed++ {
		keen.ask("restart", object{"seed": seed})
		keen.ask("run")
		for keen.hear() {
		}
	}
	if events := idle.events(0); !strings.HasPrefix(events[0], "lost") || !strings.HasPrefix(events[1], "spawn") {
		t.Errorf("it polled %q", events[:2])
	}
}

func TestPacketsHaveTheLayoutOfTheirStructs(t *testing.T) {
	p, twin := opened(t, "hole"), plainRun(t, "hole", 1)
	p.Listen(folkwork.Received)
	advance := binary.LittleEndian.AppendUint64([]byte{askAdvance}, math.Float64bits(30))
	if answer := p.Exchange(nil, advance); string(answer) != "\x00" {
		t.Fatalf("advancing gives %q", answer)
	}
	check(t, twin.Advance(30*sim.Second))
	poses := make([]folkwork.Pose, 99)
	n, err := twin.Poses(poses, "creature")
	check(t, err)
	want, err := binary.Append([]byte{0}, binary.LittleEndian, poses[:n])
	if check(t, err); n == 0 || string(p.Exchange(nil, []byte("\x02creature"))) != string(want) {
		t.Error("the poses differ")
	}

	answer, events := p.Exchange(nil, []byte{askPoll, 9, 0, 0, 0}), make([]Event, 9)
	size, err := binary.Decode(answer[9:], binary.LittleEndian, events)
	check(t, err)
	names := strings.Split(string(p.Exchange(nil, []byte{askNames, 0, 0, 0, 0})[1:]), "\x00")
	for _, e := range events {
		detail, _, _ := strings.Cut(string(answer[9+size+int(e.Detail):]), "\x00")
		if e.Type != folkwork.Received || names[e.Name] == "" || detail != "" && !json.Valid([]byte(detail)) {
			t.Errorf("an event is %+v, %q", e, detail)
		}
	}
}

func TestNoPacketPanics(t *testing.T) {
	p, s := opened(t, "duel"), chance.New(1)
	for range 3000 {
		packet := make([]byte, s.IntN(10))
		for i := range packet {
			packet[i] = byte(s.IntN([]int{256, 7}[min(i, 1)^1]))
		}
		if answer := p.Exchange(nil, packet); int(answer[0]) == Internal.Number() {
			t.Fatalf("%v gives %s", packet, answer[1:])
		}
	}
}
