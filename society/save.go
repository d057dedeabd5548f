package society

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/folkwork/folkwork/internal/bounded"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/society/internal/spec"
)

// A saved society is the magic text, the version, the configuration and state
// in Zstandard, and a SHA-256 of all that.
const (
	magic   = "folkwork society\x00"
	version = 1
	maxText = 256 << 20
)

// ErrNotSaved is what [Load] returns for data that does not even begin as a
// saved society does.
var ErrNotSaved = errors.New("this is not a saved society")

// Save writes the society with its configuration. Loading it and going on gives
// just what going on without stopping would have.
func (s *Society) Save(w io.Writer) error {
	sum := sha256.New()
	body := io.MultiWriter(w, sum)
	if _, err := body.Write(append([]byte(magic), version)); err != nil {
		return err
	}
	packer, err := zstd.NewWriter(body, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	c := &codec{w: packer}
	c.source(&s.spec.Source)
	c.state(s)
	c.flush()
	if err := cmp.Or(c.err, packer.Close()); err != nil {
		return err
	}
	_, err = w.Write(sum.Sum(nil))
	return err
}

// Digest returns a hash of the society's state. Equal societies have equal digests.
func (s *Society) Digest() string {
	sum := sha256.New()
	c := &codec{w: sum}
	c.state(s)
	c.flush()
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// Load reads what [Society.Save] wrote, which may since have been gzipped. It heeds
// [limit.Of] r.
func Load(r io.Reader) (*Society, error) {
	limits := limit.Of(r)
	body, err := readSaved(r, limits.Save)
	if err != nil {
		return nil, err
	}
	unpacker, err := zstd.NewReader(bytes.NewReader(body), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(64<<20))
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()
	// No society packs to a thousandth of its size.
	unpacked := &io.LimitedReader{R: io.LimitReader(unpacker, 1000*int64(len(body))), N: limits.Save*limit.MB + 1}
	c := &codec{r: bufio.NewReaderSize(unpacked, 1<<16), texts: map[string]string{}}
	source := spec.Source{Limits: limits}
	if c.source(&source); c.err != nil {
		return nil, c.err
	}
	sp, err := spec.Compile(source, nil)
	if err != nil {
		return nil, fmt.Errorf("%w: its configuration is wrong: %w", errDamaged, err)
	}
	s, err := c.society(sp)
	if err != nil && unpacked.N == 0 {
		return nil, tooLarge(limits.Save)
	}
	return s, err
}

// society reads the state of a society that has a given configuration.
func (c *codec) society(sp *spec.Spec) (*Society, error) {
	s := newSociety(sp, 0, 0)
	c.state(s)
	if s.now = s.year; c.err != nil || !s.sound() {
		return nil, errDamaged
	}
	s.recount()
	return s, nil
}

// readSaved checks the frame of a saved society and returns what is inside it.
func readSaved(in io.Reader, mostMB int64) ([]byte, error) {
	r, err := textfile.Gunzip(in)
	if err != nil {
		return nil, ErrNotSaved
	}
	head := make([]byte, len(magic)+1)
	if _, err := io.ReadFull(r, head); err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err
	} else if string(head[:len(magic)]) != magic {
		return nil, ErrNotSaved
	} else if v := head[len(magic)]; v != version {
		return nil, fmt.Errorf("the society was saved in format %d, and this version of Folkwork reads format %d", v, version)
	}
	data, fits, err := bounded.Read(io.MultiReader(bytes.NewReader(head), r), mostMB*limit.MB)
	if err != nil {
		return nil, err
	} else if !fits {
		return nil, tooLarge(mostMB)
	}
	end := len(data) - sha256.Size
	if end < len(head) || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return nil, fmt.Errorf("%w or cut short: its checksum is wrong", errDamaged)
	}
	return data[len(head):end], nil
}

func tooLarge(mostMB int64) error {
	return limit.Errorf("save", "the society holds more than the limit of %d MB", mostMB)
}

// sound reports whether records that were read keep the rules which the rest of
// the package relies on. The codec has already checked each index on its own.
func (s *Society) sound() bool {
	followed := make([]bool, len(s.people))
	for _, p := range s.people[1:] {
		next := s.people[p.nextAtHome]
		if next == nil || followed[next.id] || next.home != p.home || next.living() != p.living() || next.district != p.district || !s.soundRecord(p) {
			return false
		}
		followed[next.id] = true
	}
	return len(s.districts) > 0 && !slices.ContainsFunc(s.unions[1:], func(u union) bool { return u.a == u.b })
}

func (s *Society) soundRecord(p *record) bool {
	notTheirs := func(u int32) bool { return s.unions[u].a != p.id && s.unions[u].b != p.id }
	gone := func(t tie) bool { return t.other == p.id || !s.people[t.other].living() }
	age, town := s.age(p), p.at[townSlot]
	switch {
	case age < 0 || age > spec.MaxAge-count(p.living()) || p.living() != (p.ended == ongoing) || p.living() != (p.home > 0),
		town < ownTown || town >= s.firstFaith(),
		len(p.attributes) != len(s.spec.Traits)-spec.FirstAttribute,
		p.is(inCareer) && p.career == 0,
		(p.state == student || p.state == working) && s.venueOf(p.at[occupationSlot]) < 0,
		slices.ContainsFunc(p.unions, notTheirs) || slices.ContainsFunc(p.ties, gone),
		p.union != 0 && (notTheirs(p.union) || !p.living() || s.partnerOf(p).union != p.union):
		return false
	}
	for slot, id := range p.at {
		group := id != 0 && slot != townSlot && slot != occupationSlot
		if id != 0 && p.lastSpan(id) < 0 || group && id < s.firstPlace() {
			return false
		}
	}
	return true
}
