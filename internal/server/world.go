package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/folkwork/folkwork/internal/protocol"
)

const (
	// MaxMessage is the size in bytes of the largest request.
	MaxMessage = 8 << 20
	// patience is how long a client may take to accept an answer.
	patience = 30 * time.Second
)

// ErrClosed is the answer of a world that has stopped running.
var ErrClosed = errors.New("the world is closed")

// A World is a session that runs by itself, and the connections to it. One goroutine has
// the session, and never touches the network, so a slow client holds up nobody else.
type World struct {
	session *protocol.Session
	jobs    chan func()
	closed  context.Context
}

// Start runs a session, which it takes over, until ctx ends.
func Start(ctx context.Context, session *protocol.Session) *World {
	w := &World{session: session, jobs: make(chan func()), closed: ctx}
	go w.run()
	return w
}

// run takes turns between requests and the session's own work, so that neither starves.
func (w *World) run() {
	defer w.session.Close()
	due := time.NewTimer(0)
	defer due.Stop()
	atOnce := make(chan time.Time) // which spares a busy world the waking of a thread for its timer
	close(atOnce)
	for next := due.C; ; {
		select {
		case <-w.closed.Done():
			return
		case job := <-w.jobs:
			job()
		case <-next:
		}
		next = atOnce
		if wait := w.session.Tick(); wait > 0 {
			due.Reset(wait)
			next = due.C
		}
	}
}

// Do calls f when the session is free, and waits for it to return.
func (w *World) Do(f func(*protocol.Session)) error {
	done := make(chan struct{})
	select {
	case w.jobs <- func() { defer close(done); f(w.session) }:
		<-done
		return nil
	case <-w.closed.Done():
		return ErrClosed
	}
}

// ServeHTTP makes a request into a WebSocket, and answers its messages in order until
// either end closes. It belongs behind a [Guard].
func (w *World) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	conn, err := websocket.Accept(response, request, nil)
	if err != nil {
		return // Accept has said why
	}
	defer conn.CloseNow()
	conn.SetReadLimit(MaxMessage)
	var client *protocol.Client
	err = w.Do(func(s *protocol.Session) { client = s.Client() })
	for err == nil {
		err = w.exchange(conn, client)
	}
}

// exchange answers one message.
func (w *World) exchange(conn *websocket.Conn, client *protocol.Client) error {
	sort, message, err := conn.Read(w.closed)
	if err != nil {
		return err
	}
	return w.answer(conn, client, sort, message)
}

func (w *World) answer(conn *websocket.Conn, client *protocol.Client, sort websocket.MessageType, message []byte) error {
	answer := protocol.Refusal(nil, protocol.Errorf(protocol.BadRequest, "a request is a text message"))
	if sort == websocket.MessageText {
		if err := w.Do(func(*protocol.Session) { answer = client.Handle(message) }); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(w.closed, patience)
	defer cancel()
	return conn.Write(ctx, websocket.MessageText, answer)
}
