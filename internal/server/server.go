// Package server puts worlds on the network: the protocol over WebSocket, and the page that
// shows it. What a request means, and how fast a world runs, is up to package protocol.
package server

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

//go:embed page
var files embed.FS

// Page returns the viewer's files. They refer to one another by relative URLs, and reach
// the world only through transport.js.
func Page() fs.FS {
	page, _ := fs.Sub(files, "page") // the name is valid
	return page
}

// policy lets the page load its own files and the pictures that it is sent, and nothing else.
const policy = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Viewer serves the page, and a world's WebSocket beside it at "socket". It may be
// mounted under any prefix, and belongs behind a [Guard].
func Viewer(socket http.Handler) http.Handler {
	mux, page := http.NewServeMux(), http.FileServerFS(Page())
	mux.Handle("GET /socket", socket)
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cache-Control", "no-cache")
		page.ServeHTTP(w, r)
	})
	return mux
}

// A Listener is an open port, and its guard.
type Listener struct {
	Guard
	port net.Listener
}

// Listen opens an address such as "127.0.0.1:0". Beyond loopback, it makes up a token if
// none is given.
func Listen(address, token string) (*Listener, error) {
	port, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	if token == "" && !port.Addr().(*net.TCPAddr).IP.IsLoopback() {
		token = rand.Text()
	}
	return &Listener{Guard{token}, port}, nil
}

// URL returns the address to open, with any token.
func (l *Listener) URL() string {
	address := l.port.Addr().(*net.TCPAddr)
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	u := url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(address.Port)), Path: "/"}
	if l.Token != "" {
		u.RawQuery = url.Values{"token": {l.Token}}.Encode()
	}
	return u.String()
}

// Serve answers the requests that the guard allows until ctx ends, and closes the port.
func (l *Listener) Serve(ctx context.Context, handler http.Handler) error {
	server := &http.Server{Handler: l.Wrap(handler), ReadHeaderTimeout: patience, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(l.port); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Clock returns a clock for a session, which tells the real time.
func Clock() func() time.Duration {
	start := time.Now()
	return func() time.Duration { return time.Since(start) }
}
