package server

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/internal/protocol"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve views a scenario on loopback, and returns its world and its URL.
func serve(t testing.TB, source protocol.Source, token string) (*World, string) {
	t.Helper()
	session := protocol.NewSession(protocol.Options{Clock: Clock(), Workers: 1})
	check(t, session.Open(source, 1))
	listener, err := Listen("127.0.0.1:0", token)
	check(t, err)
	world := Start(t.Context(), session)
	go listener.Serve(t.Context(), Viewer(world))
	return world, listener.URL()
}

func example(name string) protocol.Source { return protocol.Source{FS: examples.FS, Path: name} }

func dial(t testing.TB, url string) *websocket.Conn {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), url+"socket", nil)
	check(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

type answer struct {
	Result map[string]any
	Error  *protocol.Error
}

func ask(t testing.TB, conn *websocket.Conn, request string) (a answer) {
	t.Helper()
	check(t, conn.Write(t.Context(), websocket.MessageText, []byte(request)))
	_, text, err := conn.Read(t.Context())
	check(t, err)
	check(t, json.Unmarshal(text, &a))
	return a
}

func status(t *testing.T, client *http.Client, url string, headers ...string) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	check(t, err)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := client.Do(request)
	check(t, err)
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	check(t, err)
	return response.StatusCode
}

func TestTheGuardRefusesOtherSitesAndPaths(t *testing.T) {
	_, url := serve(t, example("duel"), "")
	for _, c := range []struct {
		path    string
		headers []string
		want    int
	}{
		{"", nil, 200},
		{"transport.js", []string{"Origin", strings.TrimSuffix(url, "/")}, 200},
		{"", []string{"Host", "localhost:8080"}, 200},
		{"", []string{"Host", "[::1]:8080"}, 200},
		{"", []string{"Host", "elsewhere.example"}, 403},
		{"", []string{"Host", "127.0.0.1.elsewhere.example"}, 403},
		{"socket", []string{"Origin", "http://elsewhere.example"}, 403},
		{"socket", []string{"Origin", "http://127.0.0.1:1"}, 403},
		{"socket", []string{"Origin", "null"}, 403},
		{"../server.go", nil, 400},
		{"%2e%2e/server.go", nil, 400},
		{"..%5cserver.go", nil, 400},
		{"world.yaml", nil, 404},
	} {
		if got := status(t, http.DefaultClient, url+c.path, c.headers...); got != c.want {
			t.Errorf("/%s with %q gives %d, want %d", c.path, c.headers, got, c.want)
		}
	}
}

func TestATokenIsNeededOnceInABrowser(t *testing.T) {
	_, url := serve(t, example("duel"), "open; sesame")
	bare, _, _ := strings.Cut(url, "?")
	jar, err := cookiejar.New(nil)
	check(t, err)
	browser := &http.Client{Jar: jar}
	for i, c := range [][2]int{
		{status(t, browser, bare), 401},
		{status(t, browser, bare+"socket"), 401},
		{status(t, browser, bare+"?token=open"), 401},
		{status(t, http.DefaultClient, bare, "Authorization", "Bearer open; sesame", "Host", "studio.example"), 200},
		{status(t, browser, url), 200},
		{status(t, browser, bare+"transport.js"), 200},
		{status(t, browser, bare+"socket", "Origin", "http://elsewhere.example"), 403},
	} {
		if c[0] != c[1] {
			t.Errorf("request %d gives %d, want %d", i, c[0], c[1])
		}
	}
}

func TestBadMessagesAreRefusedAndChangeNothing(t *testing.T) {
	_, url := serve(t, example("duel"), "")
	conn := dial(t, url)
	before := ask(t, conn, `{"op": "digest"}`).Result["digest"]
	for _, request := range []string{"", "{", "[]", `{"op": 3}`, `{"op": "advance", "by": {}}`, strings.Repeat("[", 1<<20)} {
		if e := ask(t, conn, request).Error; e == nil || e.Code != protocol.BadRequest {
			t.Errorf("%.20q gives %v", request, e)
		}
	}

	huge := `{"op": "advance", "by": 1, "id": "` + strings.Repeat("x", MaxMessage) + `"}`
	go conn.Write(t.Context(), websocket.MessageText, []byte(huge)) // the server may hang up first
	if _, _, err := conn.Read(t.Context()); err == nil {
		t.Error("an oversized message is answered")
	}
	if after := ask(t, dial(t, url), `{"op": "digest"}`).Result["digest"]; after != before || before == nil {
		t.Errorf("the digest was %v, and is %v", before, after)
	}
}
