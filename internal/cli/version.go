package cli

import (
	"cmp"
	"runtime/debug"
)

// release is set by the linker in a release's builds.
var release string

// version names this build: a release, or else what the Go command recorded of the module.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return cmp.Or(release, "unknown")
	}
	return cmp.Or(release, info.Main.Version, "unknown")
}
