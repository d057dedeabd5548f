// Package garble makes the inputs of fuzz tests. The fuzzer changes bytes at random, which
// seldom leaves a file whole enough to get past its parser. So a test also takes a string
// of edits from the fuzzer, each four bytes long, and this package applies them a word or a
// number at a time.
package garble

import (
	"encoding/binary"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"
)

const maxEdits = 6

// each yields where each edit is, and what it does there, as numbers to be taken modulo
// the choices.
func each(edits []byte) iter.Seq2[int, int] {
	return func(yield func(where, what int) bool) {
		for edit := range slices.Chunk(edits[:min(len(edits)/4, maxEdits)*4], 4) {
			if !yield(int(binary.LittleEndian.Uint16(edit)), int(binary.LittleEndian.Uint16(edit[2:]))) {
				return
			}
		}
	}
}

var (
	// A token is a word, a number, a short string, or brackets with no others inside.
	token = regexp.MustCompile(`"[^"\n]{0,40}"|-?[\w.]+|\[[^\[\]{}\n]{0,20}\]|\{[^\[\]{}\n]{0,20}\}`)

	oddNumbers = strings.Fields(`0 1 -1 2 3 0.5 -0.5 1e-9 1e-300 64 255 256 65536 2147483647 2147483648 -2147483649
		4294967296 9223372036854775807 1e12 1e18 1e300 -1e300 1e999 .nan .inf 0/0 1/0 -1/0`)
	oddValues = append(strings.Fields(`null nil true false [] {} [[]] [{}] [null] [0] [0,0] [-1,1e9] "" "-1" "é" ? ..`), "")
)

// Text returns text with tokens swapped for odd values or for others of its own, and with
// lines dropped or repeated.
func Text(text string, edits []byte) string {
	if len(edits) < 4 {
		return text
	}
	spans := token.FindAllStringIndex(text, -1)
	if len(spans) == 0 {
		return text
	}
	pieces, end := make([]string, 0, 2*len(spans)+1), 0 // the odd ones are the tokens
	var numbers []int
	for _, span := range spans {
		pieces, end = append(pieces, text[end:span[0]], text[span[0]:span[1]]), span[1]
		if strings.ContainsAny(text[span[0]:min(span[0]+2, span[1])], "0123456789") {
			numbers = append(numbers, len(pieces)-1)
		}
	}
	pieces = append(pieces, text[end:])
	var lineEdits [][2]int
	for where, what := range each(edits) {
		at, choice := 2*(where%len(spans))+1, what/8
		switch what % 8 {
		case 0, 1, 2:
			if len(numbers) > 0 {
				at = numbers[where%len(numbers)]
			}
			fallthrough
		case 3:
			pieces[at] = quotedLike(pieces[at], oddNumbers[choice%len(oddNumbers)])
		case 4:
			pieces[at] = oddValues[choice%len(oddValues)]
		case 5, 6:
			pieces[at] = pieces[2*(choice%len(spans))+1]
		case 7:
			lineEdits = append(lineEdits, [2]int{where, choice})
		}
	}
	lines := strings.SplitAfter(strings.Join(pieces, ""), "\n")
	for _, edit := range lineEdits {
		at, choice := edit[0]%len(lines), edit[1]
		if choice%2 == 0 {
			lines[at] = ""
		} else {
			lines[at] += lines[choice/2%len(lines)]
		}
	}
	return strings.Join(lines, "")
}

// quotedLike keeps the quotes of a number that has them, as those in XML do.
func quotedLike(old, number string) string {
	if len(old) > 2 && old[0] == '"' && strings.ContainsAny(old[1:2], "-0123456789") {
		return `"` + number + `"`
	}
	return number
}

var oddIntegers = []int64{-1, 64, 1 << 8, 1 << 16, math.MaxInt32, 1 << 32, 1 << 53, math.MaxInt64, math.MinInt64}

// Bytes returns a copy of data with small changes, most of which leave the rest in place.
func Bytes(data, edits []byte) []byte {
	data = slices.Clone(data)
	for where, what := range each(edits) {
		if len(data) == 0 {
			break
		}
		at, choice := where%len(data), what/8
		switch what % 8 {
		case 0, 1:
			data[at] = byte(choice % 16)
		case 2, 3:
			data[at] += byte(choice%9 - 4)
		case 4:
			data[at] ^= 1 << (choice % 8)
		case 5:
			data[at] = byte(choice)
		case 6:
			copy(data[at:], []byte{0xf0 | byte(choice%2)<<3, 0x7f | byte(choice/2%2)<<7}) // the top of an infinity or a NaN
		case 7:
			_, size := binary.Uvarint(data[at:])
			odd := binary.AppendVarint(nil, oddIntegers[choice%len(oddIntegers)])
			data = slices.Replace(data, at, at+max(size, 0), odd...)
		}
	}
	return data
}
