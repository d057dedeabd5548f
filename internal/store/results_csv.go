package store

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/sim"
)

type csvResults struct {
	Sweep
	file   *os.File
	header []byte
	whole  int64            // the length up to the end of the last whole row
	rows   *textfile.Writer // nil until a row is added
}

func openCSV(path string, s Sweep) (backend, error) {
	var header bytes.Buffer
	w := textfile.NewWriter(&header)
	w.Row(s.columns()...)
	if err := w.Flush(); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, errors.Unwrap(err)
	} else if !lock(file) {
		file.Close()
		return nil, errBusy
	}
	return &csvResults{Sweep: s, file: file, header: header.Bytes()}, nil
}

var errBusy = errors.New("another sweep is writing to it")

// scan passes over a last row that has no line ending, which a kill has cut short.
func (c *csvResults) scan(f func(Result, string) error) error {
	info, err := c.file.Stat()
	if err != nil {
		return err
	}
	start := make([]byte, min(info.Size(), int64(len(c.header))))
	if _, err := c.file.ReadAt(start, 0); err != nil {
		return err
	} else if !bytes.HasPrefix(c.header, start) {
		return c.whyForeign(info.Size())
	} else if len(start) < len(c.header) {
		return nil
	}
	body := io.NewSectionReader(c.file, int64(len(start)), info.Size()-int64(len(start)))
	reader, last := csv.NewReader(body), []byte{0}
	_, _ = body.ReadAt(last, body.Size()-1)
	reader.FieldsPerRecord, reader.ReuseRecord = len(c.columns()), true
	for row := (Result{Measures: make([]float64, len(c.Measures))}); ; {
		c.whole = int64(len(start)) + reader.InputOffset()
		cells, err := reader.Read()
		if err == io.EOF || reader.InputOffset() == body.Size() && (last[0] != '\n' || errors.Is(err, csv.ErrQuote)) {
			return nil
		} else if err != nil {
			return fmt.Errorf("a row is damaged (%w); nothing was written", err)
		}
		row.Run, _ = strconv.Atoi(cells[0])
		row.Point, _ = strconv.Atoi(cells[1])
		for i := range row.Measures {
			if row.Measures[i], err = strconv.ParseFloat(cells[3+len(c.Params)+i], 64); err != nil {
				row.Measures[i] = math.NaN()
			}
		}
		if err := f(row, cells[len(cells)-1]); err != nil {
			return err
		}
	}
}

// whyForeign explains a file that does not start with the very header that would be written.
func (c *csvResults) whyForeign(size int64) error {
	rows, err := textfile.NewRows("", io.NewSectionReader(c.file, 0, size), textfile.Options{})
	if err != nil || !slices.Equal(rows.Names, c.columns()) {
		return errOtherSweep
	}
	return errors.New("it has been saved again with another encoding, line ending or separator, " +
		"which may have rounded its numbers; nothing was written: go on from the file as the sweep left it, or start a new one")
}

func (c *csvResults) add(r Result) error {
	if c.rows == nil {
		_, err := c.file.Seek(c.whole, io.SeekStart)
		if err = errors.Join(err, c.file.Truncate(c.whole)); err == nil && c.whole == 0 {
			_, err = c.file.Write(c.header)
		}
		if err != nil {
			return err
		}
		c.rows = textfile.NewWriter(c.file)
	}
	c.rows.Int(int64(r.Run))
	c.rows.Int(int64(r.Point))
	c.rows.Int(int64(r.Seed))
	for _, p := range r.Params {
		writeCells(c.rows, sim.ValueOf(p))
	}
	for _, x := range r.Measures {
		c.rows.Number(x)
	}
	c.rows.Text(c.Fingerprint)
	c.rows.EndRow()
	return nil
}

func (c *csvResults) flush() error {
	if c.rows == nil {
		return nil
	}
	return c.rows.Flush()
}

func (c *csvResults) close() error { return errors.Join(c.file.Sync(), c.file.Close()) }
