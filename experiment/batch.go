package experiment

import "context"

// An Executor runs batches. Most studies need only [Local]; one that is spread over
// machines sends each batch to a Local there, and brings back the result.
//
// A question makes all its calls from one goroutine, and waits for batches in the order
// that it started them. So if sizes depend only on what earlier batches gave, asking again
// makes the same batches.
type Executor interface {
	// Size returns how many replications the next batch should hold, or zero to wait
	// for one that is under way. It cannot affect any answer.
	Size(Outlook) int
	// Start sets a batch going. Wait, which is called once, returns its result. If a run
	// fails, it returns the result of the replications before that, and a [*Failure]. It
	// should return soon after ctx is done. A batch that proves too large may stop after
	// any replication, and the rest is asked for again.
	Start(ctx context.Context, batch Batch) (wait func() (Result, error))
}

// An Outlook is how a question stands when a batch is to be made.
type Outlook struct {
	// Done counts the runs so far, and Waiting the batches under way.
	Done, Waiting int
	// Left counts the replications that have yet to be started, and Needed those of
	// them that are sure to be used. The rest may prove needless.
	Left, Needed int
	// Width is the number of values that a replication gives.
	Width int
	// Condense means that a batch of no more than Needed will have [Batch.Condense] set.
	Condense bool
}

// A Batch is some runs, as plain data. Running it twice does no harm.
type Batch struct {
	Seed     uint64 // the base for chance.ReplicationSeed
	Measures []string
	Spans    []Span
	// Condense allows a condensed result, since the question needs only statistics.
	Condense bool
}

// A Span is Count replications from First on. Each is run once with each of the
// Settings, before the next.
type Span struct {
	Settings     []Params
	First, Count int
}

// A Result is what the first Count replications of a batch gave, as plain data.
type Result struct {
	Count int
	// Values has the measures of their runs, end to end and in order.
	Values []float64
	// Condensed may stand in for Values if the batch allows it. [Local] makes it of
	// thousands of replications, for other executors to pass on unread. It does not grow
	// with their number, and leads to the same answers, bit for bit. Its form may differ
	// between versions of this package.
	Condensed []byte
}

// Len returns the number of replications in all the spans.
func (b Batch) Len() (n int) {
	for _, span := range b.Spans {
		n += span.Count
	}
	return n
}

// Width returns the number of values that each replication gives.
func (b Batch) Width() int { return len(b.Spans[0].Settings) * len(b.Measures) }
