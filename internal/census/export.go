package census

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/society"
)

// CheckPath returns an error if a path's extension promises a format that [Write]
// would not give it.
func CheckPath(path string) error {
	others := strings.Fields(".gexf .gml .gz .htm .html .jsonl .parquet .png .sql .svg .tsv .txt .xls .xlsx .xml .yaml .yml .zip")
	if slices.Contains(others, extension(path)) {
		return fmt.Errorf("cannot write %s: end the name in .db, .csv, .json or .graphml to export, or in .society to save", path)
	}
	return nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Write exports a society by the path's extension, or else saves it, and returns
// the files written. CSV takes a file for each table: town.csv has the people, and
// town.ties.csv and the others lie beside it. No file is ever left half written.
func Write(ctx context.Context, path string, s *society.Society) ([]string, error) {
	var write func(w io.Writer) error
	switch extension(path) {
	case ".csv":
		return writeCSVs(ctx, path, s)
	case ".db", ".sqlite", ".sqlite3":
		write = func(w io.Writer) error { return writeSQLite(ctx, w, s) }
	case ".json":
		write = func(w io.Writer) error { return writeJSON(ctx, w, s) }
	case ".graphml":
		write = func(w io.Writer) error { return writeGraphML(ctx, w, s) }
	default:
		write = s.Save
	}
	return []string{path}, atomicfile.Write(path, write)
}

// each calls write for a table's rows until it fails or ctx ends.
func (t table) each(ctx context.Context, write func(row []any) error) error {
	for row := range t.rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := write(row); err != nil {
			return err
		}
	}
	return nil
}

func writeCSVs(ctx context.Context, path string, s *society.Society) ([]string, error) {
	var paths []string
	var files []*atomicfile.File
	for i, t := range tables(s) {
		name := path
		if ext := filepath.Ext(path); i > 0 {
			name = strings.TrimSuffix(path, ext) + "." + t.name + ext
		}
		file, err := atomicfile.Create(name)
		if err != nil {
			return nil, err
		}
		defer file.Discard()
		if err := writeCSV(ctx, file, t); err != nil {
			return nil, err
		}
		paths, files = append(paths, name), append(files, file)
	}
	// The tables refer to one another, so none is replaced until all are written.
	return paths, atomicfile.CommitAll(files...)
}

func writeCSV(ctx context.Context, w io.Writer, t table) error {
	csv := textfile.NewWriter(w)
	for _, c := range t.columns {
		csv.Text(c.name)
	}
	csv.EndRow()
	if err := t.each(ctx, func(row []any) error {
		for _, cell := range row {
			switch cell := cell.(type) {
			case int:
				csv.Int(int64(cell))
			case float64:
				csv.Number(cell)
			case string:
				csv.Text(cell)
			case bool:
				csv.Bool(cell)
			default:
				csv.Missing()
			}
		}
		csv.EndRow()
		return nil
	}); err != nil {
		return err
	}
	return csv.Flush()
}

// writeJSON writes one object with a list for each table, a row on each line.
// It relies on w to remember its first error, as a buffered file does.
func writeJSON(ctx context.Context, w io.Writer, s *society.Society) error {
	quote := func(x any) []byte {
		text, _ := json.Marshal(x) // cells are finite numbers, text, bools and nil
		return text
	}
	fmt.Fprintf(w, `{"town":%s,"year":%d`, quote(s.Town()), s.Year())
	for _, t := range tables(s) {
		keys := make([][]byte, len(t.columns))
		for i, c := range t.columns {
			keys[i] = append(quote(c.name), ':')
		}
		fmt.Fprintf(w, ",\n%s:[", quote(t.name))
		var line []byte
		if err := t.each(ctx, func(row []any) error {
			if line != nil {
				line = append(line[:0], ',')
			}
			line = append(line, "\n{"...)
			for i, cell := range row {
				line = append(append(append(line, keys[i]...), quote(cell)...), ',')
			}
			line[len(line)-1] = '}'
			_, err := w.Write(line)
			return err
		}); err != nil {
			return err
		}
		fmt.Fprint(w, "]")
	}
	_, err := fmt.Fprintln(w, "}")
	return err
}

// writeGraphML writes the living as nodes and their ties as undirected edges.
func writeGraphML(ctx context.Context, w io.Writer, s *society.Society) error {
	parts := []struct {
		table
		element, ends string
		skip          int // columns that are ends and not data
	}{
		{people(s, s.Living()), "node", `id="%d"`, 1},
		{ties(s), "edge", `source="%d" target="%d"`, 2},
	}
	fmt.Fprint(w, xml.Header+`<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`+"\n")
	for _, part := range parts {
		for i, c := range part.columns[part.skip:] {
			fmt.Fprintf(w, `<key id="%.1s%d" for="%[1]s" attr.name="%[3]s" attr.type="%s"/>`+"\n", part.element, i, textfile.XML(c.name), c.kind)
		}
	}
	fmt.Fprintln(w, `<graph edgedefault="undirected">`)
	for _, part := range parts {
		if err := part.each(ctx, func(row []any) error {
			fmt.Fprintf(w, "<%s %s>", part.element, fmt.Sprintf(part.ends, row[:part.skip]...))
			for i, cell := range row[part.skip:] {
				if cell != nil {
					fmt.Fprintf(w, `<data key="%.1s%d">%s</data>`, part.element, i, textfile.XML(cell))
				}
			}
			_, err := fmt.Fprintf(w, "</%s>\n", part.element)
			return err
		}); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintln(w, "</graph>\n</graphml>")
	return err
}
