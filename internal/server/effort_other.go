//go:build !unix

package server

import "time"

// Effort is nil here, so sessions go by the clock.
var Effort func() time.Duration
