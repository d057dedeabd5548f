// Folk runs, checks and measures Folkwork scenarios.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/folkwork/folkwork/internal/cli"
)

func main() {
	// A large world is mostly live data, so Go's default would double its memory. The
	// ballast is never touched, and keeps a small world from collecting all the time.
	ballast := make([]byte, 64<<20)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(30)
	}
	status := cli.Main(os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
