package cluster

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/workflow"
)

// A parcel stands for a value of any size in a payload. It holds the value, or else says
// which pieces on the server do.
type parcel struct {
	Inline []byte `json:",omitempty"`
	Hash   string `json:",omitempty"`
	Pieces int    `json:",omitempty"`
}

// None of these can fail, with such options. Values are in CBOR, which unlike JSON keeps
// every float and every byte of a string.
var (
	encoding, _ = cbor.EncOptions{Sort: cbor.SortCoreDeterministic}.EncMode()
	decoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxInt32}.DecMode()

	compressor, _   = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest))
	decompressor, _ = zstd.NewReader(nil)
)

// pack returns the same bytes for equal values.
func pack(value any) ([]byte, error) {
	data, err := encoding.Marshal(value)
	return compressor.EncodeAll(data, nil), err
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:16])
}

// wrap makes a parcel of a packed value, and stores it if it is too large to carry.
func (s *server) wrap(ctx context.Context, packed []byte) (parcel, error) {
	if len(packed) <= inlineSize {
		return parcel{Inline: packed}, nil
	}
	return s.store(ctx, packed)
}

// pieceWorkflow has nothing to do. The piece is its input, which the history keeps.
func pieceWorkflow(workflow.Context, []byte) error { return nil }

func (p parcel) pieceID(i int) string { return fmt.Sprintf("piece-%s-%d", p.Hash, i) }

// store puts a packed value on the server under its hash. Storing it again makes it last longer.
func (s *server) store(ctx context.Context, packed []byte) (parcel, error) {
	p := parcel{Hash: hashOf(packed)}
	for piece := range slices.Chunk(packed, pieceSize) {
		options := client.StartWorkflowOptions{
			ID: p.pieceID(p.Pieces), TaskQueue: s.studyQueue(),
			EnableEagerStart:         true, // a worker finishes its own pieces, which halves their cost to the server
			WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		}
		if _, err := s.ExecuteWorkflow(ctx, options, pieceType, piece); err != nil {
			return p, err
		}
		p.Pieces++
	}
	return p, nil
}

// fetch returns the packed value of a parcel.
func (s *server) fetch(ctx context.Context, p parcel) ([]byte, error) {
	if p.Pieces == 0 {
		return p.Inline, nil
	}
	var packed []byte
	for i := range p.Pieces {
		var piece []byte
		if err := s.readInput(ctx, p.pieceID(i), &piece); isMissing(err) {
			return nil, fmt.Errorf("the server has forgotten part of the study (%s); run the command again", p.pieceID(i))
		} else if err != nil {
			return nil, err
		}
		packed = append(packed, piece...)
	}
	if hashOf(packed) != p.Hash {
		return nil, fmt.Errorf("the pieces of %s are damaged", p.Hash)
	}
	return packed, nil
}

// unwrap decodes the value of a parcel.
func (s *server) unwrap(ctx context.Context, p parcel, value any) error {
	data, err := s.fetch(ctx, p)
	if err != nil {
		return err
	} else if data, err = decompressor.DecodeAll(data, nil); err != nil {
		return err
	}
	return decoding.Unmarshal(data, value)
}

// renew makes a parcel outlast the time for which the server keeps a finished workflow.
func (s *server) renew(ctx context.Context, p parcel) error {
	packed, err := s.fetch(ctx, p)
	if err == nil && p.Pieces > 0 {
		_, err = s.store(ctx, packed)
	}
	return err
}

// readInput decodes what the latest workflow of a name was started with.
func (s *server) readInput(ctx context.Context, id string, input any) error {
	history := s.GetWorkflowHistory(ctx, id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	if !history.HasNext() {
		return fmt.Errorf("%s has no history", id)
	}
	first, err := history.Next()
	if err != nil {
		return err
	}
	payloads := first.GetWorkflowExecutionStartedEventAttributes().GetInput()
	return converter.GetDefaultDataConverter().FromPayloads(payloads, input)
}
