//go:build unix

package server

import (
	"syscall"
	"time"
)

// Effort tells a session how much CPU time the process has had. It is nil where that is not known finely.
var Effort = func() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // which fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
