package server

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/folkwork/folkwork/internal/protocol"
)

// A guest is a connection whose place others may be waiting for.
type guest struct {
	conn *websocket.Conn
	// turns counts the starts and ends of reading, so it is odd while a request is awaited.
	turns atomic.Int64
}

// serveWithin is [World.ServeHTTP] for a client that is held to a rate, and dropped if it has gone.
func (w *World) serveWithin(limits Limits, response http.ResponseWriter, request *http.Request) {
	conn, err := websocket.Accept(response, request, nil)
	if err != nil {
		return // Accept has said why
	}
	defer conn.CloseNow()
	conn.SetReadLimit(MaxMessage)
	ctx, drop := context.WithCancel(w.closed)
	defer drop()
	g := &guest{conn: conn}
	go func() {
		defer drop()
		g.watch(ctx, limits.Patience)
	}()

	var client *protocol.Client
	if w.Do(func(s *protocol.Session) { client = s.Client() }) != nil {
		return
	}
	defer w.Do(func(*protocol.Session) { client.Listen(0) }) // or the world would keep events for nobody

	// A request over the rate is put off rather than refused, since a lost one would change the run.
	for pace := rate.NewLimiter(rate.Limit(limits.Rate), limits.Rate); pace.Wait(ctx) == nil; {
		g.turns.Add(1)
		sort, message, err := conn.Read(ctx)
		if g.turns.Add(1); err != nil || w.answer(conn, client, sort, message) != nil {
			return
		}
	}
}

// watch returns once the client is silent and does not answer a ping. A pong is noticed only
// during a read, so its absence means nothing at other times.
func (g *guest) watch(ctx context.Context, patience time.Duration) {
	ticker := time.NewTicker(patience)
	defer ticker.Stop()
	for last := int64(0); ; last = g.turns.Load() {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		silent := func() bool { return last%2 == 1 && g.turns.Load() == last }
		if silent() && !g.ping(ctx, patience) && silent() {
			return
		}
	}
}

func (g *guest) ping(ctx context.Context, patience time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return g.conn.Ping(ctx) == nil
}
