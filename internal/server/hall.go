package server

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/folkwork/folkwork/internal/protocol"
)

// MainWorld is the world of a client that names none. It is never closed.
const MainWorld = "main"

var worldName = regexp.MustCompile(`^[\w-]{1,64}$`)

// Limits bound what the clients of a [Hall] can take, and are all above zero.
type Limits struct {
	Clients, Worlds int
	// Rate is the requests that each client may make in a second. Further ones wait their turn.
	Rate int
	// Patience is how long a silent client may take to answer a ping.
	Patience time.Duration
}

// A Hall keeps worlds by name, and opens one when a client first asks for it. A world that
// everyone has left runs on, until its place is needed for another.
type Hall struct {
	closed context.Context
	limits Limits
	open   func() (*protocol.Session, error)

	mu      sync.Mutex
	rooms   map[string]*room
	clients int
}

// A room is the place of one world.
type room struct {
	name    string
	world   func() (*World, error) // which opens it, once
	close   context.CancelFunc
	clients int
	left    time.Time // when a client last did
}

// NewHall returns a hall that runs until ctx ends. Each of its worlds starts as a session
// from open, and the main one does so now.
func NewHall(ctx context.Context, limits Limits, open func() (*protocol.Session, error)) (*Hall, error) {
	h := &Hall{closed: ctx, limits: limits, open: open, rooms: map[string]*room{}}
	_, err := h.addRoom(MainWorld).world()
	return h, err
}

func (h *Hall) addRoom(name string) *room {
	ctx, cancel := context.WithCancel(h.closed)
	h.rooms[name] = &room{name: name, close: cancel, world: sync.OnceValues(func() (*World, error) {
		session, err := h.open()
		if err != nil {
			return nil, err
		}
		return Start(ctx, session), nil
	})}
	return h.rooms[name]
}

func (h *Hall) removeRoom(r *room) {
	if r.close(); h.rooms[r.name] == r {
		delete(h.rooms, r.name)
	}
}

// Handler serves what [Viewer] does, for the world that the query's "world" names, and a
// list of the worlds at "worlds". It belongs behind a [Guard].
func (h *Hall) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", Viewer(http.HandlerFunc(h.admit)))
	mux.HandleFunc("GET /worlds", h.list)
	return mux
}

func (h *Hall) admit(response http.ResponseWriter, request *http.Request) {
	name := MainWorld
	if query := request.URL.Query(); query.Has("world") {
		name = query.Get("world")
	}
	if !worldName.MatchString(name) {
		http.Error(response, "a world's name is 1 to 64 letters, digits, - and _", http.StatusBadRequest)
		return
	} else if !strings.EqualFold(request.Header.Get("Upgrade"), "websocket") { // so that a stray visit opens no world
		http.Error(response, "this address is for a WebSocket", http.StatusUpgradeRequired)
		return
	}
	r, err := h.enter(name)
	if err != nil {
		http.Error(response, err.Error(), http.StatusServiceUnavailable)
		return
	}
	defer h.leave(r)
	world, err := r.world()
	if err != nil {
		h.mu.Lock()
		h.removeRoom(r)
		h.mu.Unlock()
		http.Error(response, err.Error(), http.StatusInternalServerError)
		return
	}
	world.serveWithin(h.limits, response, request)
}

// enter takes a place for one more client in a room.
func (h *Hall) enter(name string) (*room, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.clients >= h.limits.Clients {
		return nil, fmt.Errorf("the server is at its limit of clients, which is %d", h.limits.Clients)
	}
	r := h.rooms[name]
	if r == nil {
		if len(h.rooms) >= h.limits.Worlds && !h.evict() {
			return nil, fmt.Errorf("the server is at its limit of worlds, which is %d", h.limits.Worlds)
		}
		r = h.addRoom(name)
	}
	h.clients++
	r.clients++
	return r, nil
}

func (h *Hall) leave(r *room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.clients--
	r.clients--
	r.left = time.Now()
}

// evict closes the world that has been without clients the longest, if there is one.
func (h *Hall) evict() bool {
	var oldest *room
	for name, r := range h.rooms {
		if name != MainWorld && r.clients == 0 && (oldest == nil || r.left.Before(oldest.left)) {
			oldest = r
		}
	}
	if oldest != nil {
		h.removeRoom(oldest)
	}
	return oldest != nil
}

func (h *Hall) list(response http.ResponseWriter, _ *http.Request) {
	type entry struct {
		Name    string `json:"name"`
		Clients int    `json:"clients"`
	}
	var worlds []entry
	h.mu.Lock()
	for _, name := range slices.Sorted(maps.Keys(h.rooms)) {
		worlds = append(worlds, entry{name, h.rooms[name].clients})
	}
	h.mu.Unlock()
	response.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(response).Encode(map[string]any{"worlds": worlds}) // the client may have gone
}
