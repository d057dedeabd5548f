package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// A Guard turns away requests that another site has made a browser send, and strangers.
type Guard struct {
	// Token, unless empty, must come with each request: in the query, as a bearer token, or in
	// the cookie that the query sets. Without one, a request must be addressed to this
	// machine's loopback, since any other name could be a foreign site's, pointed here.
	Token string
}

// Wrap returns a handler that passes on only the requests that the guard allows.
func (g Guard) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		switch {
		case g.Token == "" && !loopback((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "this server answers only to localhost", http.StatusForbidden)
		case foreign(r):
			http.Error(w, "this server answers only to its own pages", http.StatusForbidden)
		case g.Token != "" && !g.admits(w, r):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "open the whole address that the server printed, with its token", http.StatusUnauthorized)
		case climbs(r.URL.Path):
			http.Error(w, "a path cannot have .. in it", http.StatusBadRequest)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func loopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// foreign reports whether a page of another origin sent a request.
func foreign(r *http.Request) bool {
	for _, origin := range r.Header.Values("Origin") {
		if u, err := url.Parse(origin); err != nil || !strings.EqualFold(u.Host, r.Host) {
			return true
		}
	}
	return false
}

func climbs(path string) bool {
	return strings.Contains("/"+strings.ReplaceAll(path, `\`, "/")+"/", "/../")
}

func (g Guard) admits(w http.ResponseWriter, r *http.Request) bool {
	// Cookies know no ports, so the name tells two servers on one machine apart.
	sum := sha256.Sum256([]byte(r.Host))
	name := fmt.Sprintf("folk-%x", sum[:4])
	if g.is(r.URL.Query().Get("token")) {
		value := url.QueryEscape(g.Token)
		http.SetCookie(w, &http.Cookie{Name: name, Value: value, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
		return true
	} else if bearer, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return g.is(bearer)
	}
	cookie, err := r.Cookie(name)
	if err != nil {
		return false
	}
	token, _ := url.QueryUnescape(cookie.Value) // what is not escaped is not the token
	return g.is(token)
}

func (g Guard) is(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(g.Token)) == 1
}
