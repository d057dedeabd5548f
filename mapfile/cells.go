package mapfile

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/folkwork/folkwork/terrain"
)

// chunks reads the cells of a Tiled tile layer.
func (r *tiledReader) chunks(layer *node) (chunks []chunk) {
	holder := layer
	if data := layer.get("data"); data != nil && !layer.doc.json {
		holder = data
	}
	encoding, compression := holder.get("encoding").string(), holder.get("compression").string()
	read := func(n, data *node, corner, size image.Point) {
		if n.doc.json {
			data = n.get("data")
		}
		if data == nil {
			n.fail("the layer has no data")
			return
		}
		c := chunk{image.Rectangle{corner, corner.Add(size)}, data.decodeCells(size, encoding, compression)}
		for i, gid := range c.cells {
			if _, ok := r.numbering.tile(gid); !ok && gid&idMask != 0 {
				p := corner.Add(image.Pt(i%size.X, i/size.X))
				data.doc.failAt(data.offsetOfNumber(i), "unknown tile %d at %d,%d in the layer %q: no tileset has it", gid&idMask, p.X, p.Y, layer.get("name").string())
				break
			}
		}
		chunks = append(chunks, c)
	}
	for n := range holder.each("chunk", "chunks") {
		read(n, n, image.Pt(n.get("x").int(), n.get("y").int()), image.Pt(n.positive("width"), n.positive("height")))
	}
	// An empty layer of an infinite map has no chunks at all.
	if chunks == nil && (!r.level.Infinite || strings.Trim(layer.get("data").string(), "[] \t\n") != "") {
		size := image.Pt(cmp.Or(layer.get("width").int(), r.level.Width), cmp.Or(layer.get("height").int(), r.level.Height))
		read(layer, layer.get("data"), image.Pt(layer.get("x").int(), layer.get("y").int()), size)
	}
	return chunks
}

// decodeCells reads a rectangle of cells. It returns nil after an error.
func (n *node) decodeCells(size image.Point, encoding, compression string) (cells []uint32) {
	if err := terrain.CheckSizeWithin(size.X, size.Y, n.limits()); err != nil {
		n.fail("%v", err)
	}
	want := size.X * size.Y
	switch {
	case !n.spend(4 * want):
	case encoding == "base64":
		var err error
		if cells, err = unpack(n.string(), compression, want+1); err != nil {
			n.fail("the layer's data cannot be read: %v", err)
		}
	case encoding == "csv" || encoding == "" && n.doc.json:
		if cells = n.numbers(want + 1); len(cells) != want {
			n.blameRow(size)
		}
	case encoding == "":
		for tile := range n.each("tile", "") {
			cells = append(cells, tile.get("gid").gid())
		}
	default:
		n.fail("unknown encoding %.40q (known: csv, base64)", encoding)
	}
	if len(cells) > want {
		n.fail("the layer has more than the %d x %d cells that it should", size.X, size.Y)
	} else if len(cells) < want {
		n.fail("the layer has %d cells, but should have %d x %d", len(cells), size.X, size.Y)
	}
	if n.doc.err != nil {
		return nil
	}
	return cells
}

// unpack reads up to limit cells from base64.
func unpack(text, compression string, limit int) ([]uint32, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.NewReplacer(" ", "", "\t", "").Replace(text))
	if err != nil {
		return nil, err
	}
	var r io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "gzip":
		r, err = gzip.NewReader(r)
	case "zlib":
		r, err = zlib.NewReader(r)
	case "zstd":
		var z *zstd.Decoder
		if z, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(max(8<<20, 8*uint64(limit)))); err == nil {
			defer z.Close()
			r = z
		}
	default:
		err = fmt.Errorf("unknown compression %.40q (known: gzip, zlib, zstd)", compression)
	}
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(r, 4*int64(limit)))
	if err == nil && len(data)%4 != 0 {
		err = io.ErrUnexpectedEOF
	}
	cells := make([]uint32, len(data)/4)
	for i := range cells {
		cells[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return cells, err
}

func (n *node) gid() uint32 {
	v := n.float()
	if v < math.MinInt32 || v > math.MaxUint32 || v != math.Floor(v) {
		n.fail("%s is not a tile id", n.string())
		return 0
	}
	return uint32(int64(v)) // Some exporters write a flipped id as a negative number.
}

func separates(r rune) bool {
	return r == ',' || r == ' ' || r == '\n' || r == '\t' || r == '[' || r == ']'
}

// numbers reads up to limit whole numbers from a JSON array or a list with commas.
func (n *node) numbers(limit int) (list []uint32) {
	for field := range strings.FieldsFuncSeq(n.string(), separates) {
		if len(list) == limit {
			break
		}
		v, err := strconv.ParseInt(strings.TrimSuffix(field, ".0"), 10, 64)
		if err != nil || v < math.MinInt32 || v > math.MaxUint32 {
			n.doc.failAt(n.offsetOfNumber(len(list)), "%.40q is not a whole number of 32 bits", field)
			break
		}
		list = append(list, uint32(v))
	}
	return list
}

// offsetOfNumber finds the k-th of n's numbers in the file, or failing that n.
func (n *node) offsetOfNumber(k int) int {
	start := strings.Index(n.doc.text[n.offset:], n.text)
	if start < 0 || !strings.Contains(n.text, ",") {
		return n.offset
	}
	between := true
	for i, r := range n.text {
		if between && !separates(r) {
			if k--; k < 0 {
				return n.offset + start + i
			}
		}
		between = separates(r)
	}
	return n.offset
}

// blameRow reports the first row of the wrong length, if n has a line per row.
func (n *node) blameRow(size image.Point) {
	if strings.Count(strings.TrimFunc(n.text, separates), "\n")+1 != size.Y {
		return
	}
	y := 0
	for line := range strings.Lines(strings.TrimFunc(n.text, separates)) {
		count := 0
		for range strings.FieldsFuncSeq(line, separates) {
			count++
		}
		if count != size.X {
			n.doc.failAt(n.offsetOfNumber(y*size.X), raggedRow, count, size.X)
			return
		}
		y++
	}
}
