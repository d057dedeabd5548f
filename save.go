package folkwork

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"

	"github.com/folkwork/folkwork/internal/bounded"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/sim"
)

// A save is a header, then the zstd of the CBOR of a saved.
const (
	saveMagic   = "FOLKSAVE"
	saveVersion = 1
)

type saveHeader struct {
	Magic   [len(saveMagic)]byte
	Version uint32
	Length  uint64
	Sum     [sha256.Size]byte
}

type saved struct {
	Main    string            `cbor:"main"`
	Files   map[string][]byte `cbor:"files"`
	Params  map[string]any    `cbor:"params"` // those that the user set
	Values  map[string]any    `cbor:"values"` // of all params, to tell what a patch changes
	Data    map[string]string `cbor:"data"`
	State   []byte            `cbor:"state"`
	Inputs  []savedInput      `cbor:"inputs"`
	Applied int               `cbor:"applied"`
	Sampled sim.Time          `cbor:"sampled"`
}

type savedInput struct {
	Time    sim.Time `cbor:"time"`
	To      string   `cbor:"to"`
	Message string   `cbor:"message"`
	Edit    string   `cbor:"edit,omitempty"`
	Args    []any    `cbor:"args"`
}

// Save writes the run with all of its scenario's files and its input log, so that
// [Resume] needs nothing else. Saving does not change the run.
func (r *Run) Save(w io.Writer) error {
	if r.err != nil {
		return errors.New("a run cannot be saved after it has failed")
	}
	state, err := r.world.Snapshot()
	if err != nil {
		return err
	}
	sc := r.scenario
	s := saved{
		Main: sc.files.Main, Files: sc.files.Contents(), Params: sc.settings.Params, Data: sc.settings.Data,
		State: state, Applied: r.applied, Sampled: r.sampled,
	}
	s.Values = map[string]any{}
	for _, p := range sc.built.Params {
		s.Values[p.Name] = p.Value
	}
	for _, in := range r.inputs {
		s.Inputs = append(s.Inputs, savedInput(in))
	}
	body, err := s.pack()
	if err != nil {
		return err
	}
	header := saveHeader{[8]byte([]byte(saveMagic)), saveVersion, uint64(len(body)), sha256.Sum256(body)}
	if err := binary.Write(w, binary.LittleEndian, header); err != nil {
		return err
	}
	_, err = w.Write(body)
	return err
}

func (s saved) pack() ([]byte, error) {
	encoding, err := cbor.CoreDetEncOptions().EncMode()
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	z, err := zstd.NewWriter(&body, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20))
	if err != nil {
		return nil, err
	}
	err = errors.Join(encoding.NewEncoder(z).Encode(s), z.Close())
	return body.Bytes(), err
}

func readSave(r io.Reader, mostMB int64) (s saved, err error) {
	if r, err = textfile.Gunzip(r); err != nil {
		return s, fmt.Errorf("the save cannot be read: %w", err)
	}
	data, fits, err := bounded.Read(r, mostMB*limit.MB)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return s, errors.New("the save is cut short")
	} else if err != nil {
		return s, err
	} else if !fits {
		return s, saveTooLarge(mostMB)
	}
	var header saveHeader
	size, err := binary.Decode(data, binary.LittleEndian, &header)
	switch body := data[size:]; {
	case len(data) == 0:
		return s, errors.New("the file is empty")
	case !bytes.HasPrefix([]byte(saveMagic), data[:min(len(data), len(saveMagic))]):
		return s, errors.New("this is not a Folkwork save")
	case err != nil:
		return s, errors.New("the save is cut short, within its header")
	case header.Version != saveVersion:
		return s, fmt.Errorf("the save has format %d, and this version reads format %d", header.Version, saveVersion)
	case uint64(len(body)) < header.Length:
		return s, fmt.Errorf("the save is cut short: it has %d of its %d bytes", len(data), uint64(size)+header.Length)
	case uint64(len(body)) > header.Length || sha256.Sum256(body) != header.Sum:
		return s, errors.New("the save is damaged: its checksum does not match")
	}
	if fits, err = s.unpack(data[size:], mostMB*limit.MB); err != nil {
		return s, fmt.Errorf("the save is damaged: %w", err)
	} else if !fits {
		return s, saveTooLarge(mostMB)
	}
	return s, nil
}

func saveTooLarge(mostMB int64) error {
	return limit.Errorf("save", "the save holds more than the limit of %d MB", mostMB)
}

// unpack measures a body before it makes room for it, so that refusing one takes no memory.
func (s *saved) unpack(body []byte, most int64) (fits bool, err error) {
	z, err := zstd.NewReader(bytes.NewReader(body), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(64<<20))
	if err != nil {
		return false, err
	}
	defer z.Close()
	size, err := io.Copy(io.Discard, io.LimitReader(z, most+1))
	if err != nil || size > most {
		return false, err
	}
	data, err := z.DecodeAll(body, make([]byte, 0, size))
	if err != nil {
		return false, err
	}
	// An item takes one byte here, but a hundred once it is decoded.
	items := int(min(max(most/256, 1<<16), math.MaxInt32))
	decoding, err := cbor.DecOptions{
		MaxArrayElements: items, MaxMapPairs: items, UTF8: cbor.UTF8DecodeInvalid,
		DefaultMapType: reflect.TypeFor[map[string]any](),
	}.DecMode()
	if err != nil {
		return false, err
	}
	err = decoding.Unmarshal(data, s)
	if _, tooMany := errors.AsType[*cbor.MaxArrayElementsError](err); tooMany {
		return false, nil
	}
	return true, err
}
