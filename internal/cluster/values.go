package cluster

import (
	"errors"
	"math"
)

// For a quick model, carrying the measures can cost as much as making them. So they skip
// CBOR, and are laid out for the compressor: a plane for each byte of each measure, since
// most planes are all alike or all noise.

// packValues packs rows of a width.
func packValues(values []float64, width int) []byte {
	planes, rows := make([]byte, 8*len(values)), len(values)/width
	for row := range rows {
		for column, x := range values[row*width:][:width] {
			for b := range 8 {
				planes[(8*column+b)*rows+row] = byte(math.Float64bits(x) >> (8 * b))
			}
		}
	}
	return compressor.EncodeAll(planes, nil)
}

func unpackValues(packed []byte, rows, width int) ([]float64, error) {
	values := make([]float64, 0, rows*width)
	planes, err := decompressor.DecodeAll(packed, make([]byte, 0, 8*rows*width))
	if err != nil || len(planes) != 8*rows*width {
		return nil, errors.New("a batch's measures are damaged")
	}
	for row := range rows {
		for column := range width {
			var bits uint64
			for b := range 8 {
				bits |= uint64(planes[(8*column+b)*rows+row]) << (8 * b)
			}
			values = append(values, math.Float64frombits(bits))
		}
	}
	return values, nil
}
