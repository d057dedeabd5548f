package lua_test

import (
	"errors"
	"testing"

	"github.com/folkwork/folkwork/internal/garble"
	"github.com/folkwork/folkwork/internal/lua"
	"github.com/folkwork/folkwork/internal/problem"
)

// FuzzRun checks that any text either runs or fails with a problem that has a place.
func FuzzRun(f *testing.F) {
	for _, path := range archives(f) {
		for _, s := range written(f, path) {
			f.Add(s.source, garble.Some())
		}
	}
	fresh := func() *script {
		s := newScript()
		s.thread.Begin(lua.Budget{Steps: 1e6, Depth: 200, Memory: 1 << 20})
		return s
	}
	f.Fuzz(func(t *testing.T, source string, edits []byte) {
		bothWays(fresh, garble.Text(source, edits), func(_ *script, err error) {
			if p, ok := errors.AsType[*problem.Error](err); err != nil && (!ok || p.Line == 0 || p.Error() == "") {
				t.Errorf("an error without a place: %v", err)
			}
		})
	})
}
