package cli

import (
	"io"
	"os"
	"runtime"
	"runtime/debug"
)

// Process gives this process over to a command such as [Main], and exits with its status.
func Process(main func(args []string, stdout, stderr io.Writer) int) {
	spareAddresses()
	// A large world is mostly live data, so Go's default would double its memory. The
	// ballast is never touched, and keeps a small world from collecting all the time.
	var ballast []byte
	if spare := spareMemory(0); spare == 0 || spare > 1<<30 {
		ballast = make([]byte, 64<<20)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(30)
	}
	status := main(os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
