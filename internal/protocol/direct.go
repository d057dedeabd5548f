package protocol

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
)

// This file is for a host in the same process or at the end of a pipe, whose calls of
// each frame cannot afford JSON.

// Codes lists the codes by their numbers in the C library, from 1.
func Codes() []Code {
	return []Code{BadRequest, UnknownOp, NoWorld, Invalid, BadScenario, BadSave, RunFailed, Refused, Internal}
}

// Number returns a code's number.
func (c Code) Number() int { return slices.Index(Codes(), c) + 1 }

// Do calls f as Handle would call an op, one that changes the world if changes is true.
func (c *Client) Do(changes bool, f func(*folkwork.Run) error) (failure *Error) {
	if c.run == nil {
		return Errorf(NoWorld, "there is no world; open or load one first")
	} else if c.carryOver(); changes {
		c.branch()
	}
	var err error
	func() {
		defer rescue(&err)
		err = f(c.run)
	}()
	if c.past.horizon = max(c.past.horizon, c.run.Now()); err == nil {
		return nil
	} else if errors.Is(err, c.run.Err()) {
		return coded(RunFailed, err)
	}
	return coded(Invalid, err)
}

// Ask is Handle for a host that has a way of its own to report errors. It returns the
// result alone, or an [*Error].
func (c *Client) Ask(request []byte) (result []byte, err error) {
	var answer struct {
		Result json.RawMessage
		Error  *Error
	}
	if err := json.Unmarshal(c.Handle(request), &answer); err != nil {
		return nil, Errorf(Internal, "the answer cannot be read: %v", err)
	} else if answer.Error != nil {
		return nil, answer.Error
	}
	return answer.Result, nil
}

// An Event is a [folkwork.Event] with no pointers. Its layout is that of the C library's.
type Event struct {
	Time        float64
	Type        folkwork.EventType
	Agent, From uint32
	Name, Stage folkwork.Name
	// Detail is where a text starts among those that come with the events, each of which
	// ends in a zero byte. It is the event's own, or else its arguments as a JSON list.
	Detail uint32
}

// Poll fills dst with waiting events. It takes them from the run, so it is for a session
// with one client. The details last until the next poll.
func (c *Client) Poll(dst []Event) (n int, details []byte) {
	g := &c.guest
	g.details = append(g.details[:0], 0)
	for n < len(dst) {
		batch := g.batch[:c.run.Poll(g.batch[:min(len(g.batch), len(dst)-n)])]
		if len(batch) == 0 {
			break
		}
		for _, e := range batch {
			dst[n] = Event{e.Time.Seconds(), e.Type, uint32(e.Agent), uint32(e.From), c.run.Name(e.Name), c.run.Name(e.Stage), g.detail(e)}
			n++
		}
	}
	return n, g.details
}

func (g *guest) detail(e folkwork.Event) uint32 {
	start := len(g.details)
	switch {
	case e.Text != "":
		g.details = append(g.details, strings.ReplaceAll(e.Text, "\x00", "")...)
	case len(e.Args) > 0:
		separator := byte('[')
		for _, arg := range e.Args {
			text, _ := arg.MarshalJSON() // which never fails
			g.details, separator = append(append(g.details, separator), text...), ','
		}
		g.details = append(g.details, ']')
	default:
		return 0
	}
	g.details = append(g.details, 0)
	return uint32(start)
}

// The first byte of a packet says what it asks. Numbers are little-endian.
const (
	askJSON    = iota // a request; the answer
	askAdvance        // seconds, in 8 bytes; nothing
	askPoses          // a kind; all of its poses
	askNumbers        // a kind, a zero byte and a field; all of its numbers
	askPoll           // a limit, in 4 bytes; a count in 4, four of padding, the events, and their details
	askNames          // a Name, in 4 bytes; the texts from that one on, each ending in a zero byte
	askResult         // a request; its result alone
)

// Exchange appends the answer to a packet. Its first byte is 0, or else the number of an
// error's code, which the message follows.
func (c *Client) Exchange(dst, packet []byte) []byte {
	answer := append(dst, 0)
	var failure *Error
	switch {
	case len(packet) > 0 && packet[0] == askJSON:
		answer = append(answer, c.Handle(packet[1:])...)
	case len(packet) > 0 && packet[0] == askResult:
		result, err := c.Ask(packet[1:])
		answer = append(answer, result...)
		failure, _ = errors.AsType[*Error](err)
	default:
		failure = c.Do(false, func(*folkwork.Run) (err error) {
			answer, err = c.exchange(answer, packet)
			return err
		})
	}
	if failure != nil {
		return append(append(dst, byte(failure.Code.Number())), failure.Message...)
	}
	return answer
}

func (c *Client) exchange(dst, packet []byte) (_ []byte, err error) {
	le, g := binary.LittleEndian, &c.guest
	switch body := packet[min(len(packet), 1):]; {
	case len(body) == 8 && packet[0] == askAdvance:
		return dst, c.run.Advance(sim.Seconds(math.Float64frombits(le.Uint64(body))))
	case len(packet) > 0 && packet[0] == askPoses:
		poses, err := c.allPoses(string(body))
		for _, p := range poses {
			dst = appendWords(dst, p.ID, uint32(p.Kind), uint32(p.Action), uint32(p.Stage))
			dst = appendNumbers(dst, p.X, p.Y)
			dst = appendWords(dst, math.Float32bits(p.FaceX), math.Float32bits(p.FaceY), math.Float32bits(p.Progress), uint32(p.Frame))
		}
		return dst, err
	case len(packet) > 0 && packet[0] == askNumbers:
		kind, field, _ := strings.Cut(string(body), "\x00")
		numbers, err := c.allNumbers(kind, field)
		return appendNumbers(dst, numbers...), err
	case len(body) == 4 && packet[0] == askPoll:
		room := int(min(le.Uint32(body), 1<<19)) // more than can be waiting
		g.events = slices.Grow(g.events[:0], room)[:room]
		n, details := c.Poll(g.events)
		dst = appendWords(dst, uint32(n), 0)
		for _, e := range g.events[:n] {
			dst = appendWords(appendNumbers(dst, e.Time), uint32(e.Type), e.Agent, e.From, uint32(e.Name), uint32(e.Stage), e.Detail)
		}
		return append(dst, details...), nil
	case len(body) == 4 && packet[0] == askNames:
		names := c.run.Names()
		for _, name := range names[min(le.Uint32(body), uint32(len(names))):] {
			dst = append(append(dst, strings.ReplaceAll(name, "\x00", "")...), 0)
		}
		return dst, nil
	}
	return dst, Errorf(BadRequest, "the packet is malformed")
}

func appendWords(dst []byte, words ...uint32) []byte {
	for _, word := range words {
		dst = binary.LittleEndian.AppendUint32(dst, word)
	}
	return dst
}

func appendNumbers(dst []byte, numbers ...float64) []byte {
	for _, x := range numbers {
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(x))
	}
	return dst
}
