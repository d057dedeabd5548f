package cluster

import "time"

// Temporal's limits are from docs.temporal.io: self-hosted-guide/defaults,
// workflow-execution/limits and cloud/limits.
//
// A history may have 51,200 events or 50 MB, and draws a warning at 10,240 or 10 MB. A
// workflow may have 2,000 pending activities. Ours have at most one activity, and so
// eleven events and three payloads; retries and heartbeats add no events.
const (
	// A payload may have 2 MB, and a gRPC message 4 MB. Past 256 KB the server may log a
	// warning. Only pieces go past that, since small ones cost it several times as much.
	pieceSize  = 1_900_000
	inlineSize = 80_000

	// A namespace on Temporal Cloud starts with 500 actions and 2,000 requests a second.
	// Batches grow longer with the cluster, so that about this many end in a second.
	batchesPerSecond = 25

	// The server forgets a workflow some time after its end: a day at the least on
	// Temporal Cloud, and a day on the development server. A study stores its scenario
	// anew this often, for workers that come late.
	renewal = 3 * time.Hour
)

// These limits are our own.
const (
	// maxValues bounds the measures of a batch that is not condensed, at eight bytes each.
	maxValues = 1 << 21
	// maxCalls bounds the requests to start or drop a batch that a party has under way.
	maxCalls = 16
	// maxAttempts ends a study with a run that kills every worker that tries it.
	maxAttempts = 10
	// dialPatience is how long the server may take to answer before it is called unreachable.
	dialPatience = 5 * time.Second
	// minSilence is how long an activity may go without a heartbeat, on a small cluster.
	minSilence = 12 * time.Second
	// forever stands in where Temporal demands a timeout.
	forever = 10 * 365 * 24 * time.Hour
)
