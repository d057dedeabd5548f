package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/folkwork/folkwork/internal/protocol"
)

var roomy = Limits{Clients: 100, Worlds: 100, Rate: 1e6, Patience: time.Hour}

// A venue is a hall on loopback.
type venue struct {
	t   *testing.T
	url string
}

func openWalkers() (*protocol.Session, error) {
	session := protocol.NewSession(protocol.Options{Clock: Clock()})
	return session, session.Open(example("walkers"), 1)
}

func newVenue(t *testing.T, limits Limits, open func() (*protocol.Session, error)) venue {
	hall, err := NewHall(t.Context(), limits, open)
	check(t, err)
	listener, err := Listen("127.0.0.1:0", "")
	check(t, err)
	go listener.Serve(t.Context(), hall.Handler())
	return venue{t, listener.URL()}
}

func (v venue) join(world string) *websocket.Conn {
	v.t.Helper()
	conn, _, err := websocket.Dial(v.t.Context(), v.url+"socket?world="+world, nil)
	check(v.t, err)
	conn.SetReadLimit(-1)
	v.t.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

func (v venue) refuses(world string, status int, reason string) {
	v.t.Helper()
	_, response, err := websocket.Dial(v.t.Context(), v.url+"socket?world="+world, nil)
	if err == nil || response == nil {
		v.t.Fatalf("joining %q gives %v, want the status %d", world, err, status)
	}
	if text, _ := io.ReadAll(response.Body); response.StatusCode != status || !strings.Contains(string(text), reason) {
		v.t.Errorf("joining %q gives %d %q, want %d %q", world, response.StatusCode, text, status, reason)
	}
}

// await waits until the worlds and their numbers of clients are as given.
func (v venue) await(want string) {
	v.t.Helper()
	var list struct {
		Worlds []struct {
			Name    string
			Clients int
		}
	}
	for deadline := time.Now().Add(2 * time.Minute); fmt.Sprint(list.Worlds) != want; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			v.t.Fatalf("the worlds are %v, want %s", list.Worlds, want)
		}
		response, err := http.Get(v.url + "worlds")
		check(v.t, err)
		check(v.t, errors.Join(json.NewDecoder(response.Body).Decode(&list), response.Body.Close()))
	}
}

func timeOf(t *testing.T, conn *websocket.Conn) any {
	t.Helper()
	return ask(t, conn, `{"op": "state"}`).Result["time"]
}

func TestClientsShareTheWorldThatTheyName(t *testing.T) {
	v := newVenue(t, roomy, openWalkers)
	first, second, apart := dial(t, v.url), v.join(MainWorld), v.join("other")
	ask(t, first, `{"op": "advance", "by": 3}`)
	if shared, own := timeOf(t, second), timeOf(t, apart); shared != 3.0 || own != 0.0 {
		t.Errorf("the same world is at %v and the other at %v, want 3 and 0", shared, own)
	}
	if got := status(t, http.DefaultClient, v.url+"socket?world=stray"); got != http.StatusUpgradeRequired {
		t.Errorf("a plain visit to the socket gives %d", got)
	}
	for _, name := range []string{"", "a/b", "a%0A", strings.Repeat("a", 65)} {
		v.refuses(name, http.StatusBadRequest, "name")
	}
	v.await("[{main 2} {other 1}]")
}

func TestAClientThatLeavesMakesRoomForAnother(t *testing.T) {
	limits := roomy
	limits.Clients = 2
	v := newVenue(t, limits, openWalkers)
	v.join("a")
	leaver := v.join("b")
	v.refuses("a", http.StatusServiceUnavailable, "limit of clients")
	check(t, leaver.CloseNow())
	v.await("[{a 1} {b 0} {main 0}]")
	v.join("a")
}

func TestTheLongestEmptyWorldGivesUpItsPlace(t *testing.T) {
	limits := roomy
	limits.Worlds = 3
	v := newVenue(t, limits, openWalkers)
	a, b := v.join("a"), v.join("b")
	v.refuses("c", http.StatusServiceUnavailable, "limit of worlds")
	ask(t, a, `{"op": "advance", "by": 2}`)
	check(t, b.CloseNow())
	v.await("[{a 1} {b 0} {main 0}]")
	check(t, a.CloseNow())
	v.await("[{a 0} {b 0} {main 0}]")
	v.join("c")
	v.await("[{a 0} {c 1} {main 0}]")
	if got := timeOf(t, v.join("a")); got != 2.0 {
		t.Errorf("a client comes back to its world at %v, want 2", got)
	}
}

func TestAWorldThatCannotOpenKeepsNoPlace(t *testing.T) {
	var broken atomic.Bool
	v := newVenue(t, roomy, func() (*protocol.Session, error) {
		if broken.Load() {
			return nil, errors.New("the script has a typo")
		}
		return openWalkers()
	})
	broken.Store(true)
	v.refuses("a", http.StatusInternalServerError, "typo")
	v.await("[{main 0}]")
	broken.Store(false)
	v.join("a")
}

func TestRequestsOverTheRateWaitAndNoneIsLost(t *testing.T) {
	limits := roomy
	limits.Rate = 40
	v := newVenue(t, limits, openWalkers)
	began, conn := time.Now(), v.join("a")
	for range 60 {
		ask(t, conn, `{"op": "advance", "by": 0.5}`)
	}
	if got, took := timeOf(t, conn), time.Since(began); got != 30.0 || took < time.Second/2 {
		t.Errorf("the world is at %v after %v, want 30 after half a second or more", got, took)
	}
}

func TestOnlyAClientThatAnswersNoPingIsDropped(t *testing.T) {
	limits := roomy
	limits.Patience = time.Second
	v := newVenue(t, limits, openWalkers)
	v.join("quiet").CloseRead(t.Context()) // which answers pings
	for range 2 {
		v.join("gone")
		v.await("[{gone 0} {main 0} {quiet 1}]")
	}
}

func TestTwentyClientsStallAndDrop(t *testing.T) {
	limits := roomy
	limits.Clients = 21
	v := newVenue(t, limits, openWalkers)
	player, alone := v.join(MainWorld), newVenue(t, roomy, openWalkers).join(MainWorld)
	play := func() {
		t.Helper()
		ask(t, player, `{"op": "advance", "by": 5}`)
		ask(t, alone, `{"op": "advance", "by": 5}`)
		if got, want := ask(t, player, `{"op": "digest"}`), ask(t, alone, `{"op": "digest"}`); got.Result["digest"] != want.Result["digest"] {
			t.Errorf("the crowded world ends on %v, and one alone on %v", got, want)
		}
	}

	var stalled []*websocket.Conn
	for i := range 20 {
		conn := v.join(MainWorld)
		stalled = append(stalled, conn)
		stall(t.Context(), conn, i)
	}
	play()
	for _, conn := range stalled {
		_ = conn.CloseNow()
	}
	v.await("[{main 1}]")
	play()
	if got := timeOf(t, v.join(MainWorld)); got != 10.0 {
		t.Errorf("a newcomer finds the world at %v, want 10", got)
	}
}

// stall has a client say nothing, stop within a message, or ask for more than the network
// can hold and read none of it.
func stall(ctx context.Context, conn *websocket.Conn, way int) {
	switch way % 4 {
	case 1, 2:
		if message, err := conn.Writer(ctx, websocket.MessageText); err == nil {
			_, _ = io.WriteString(message, `{"op": "state"`+strings.Repeat(" ", 10_000))
		}
	case 3:
		for range 4 {
			_ = conn.Write(ctx, websocket.MessageText, []byte(`{"op": "query", "expression": "('x'):rep(3e6)"}`))
		}
	}
}
