package textfile

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// describe reads a table and spells out its columns.
func describe(saved string, opts Options) (string, error) {
	table, err := ReadTable("f", strings.NewReader(saved), opts)
	if err != nil {
		return "", err
	}
	var parts []string
	for _, c := range table.Columns {
		switch c.Kind {
		case Text:
			parts = append(parts, fmt.Sprintf("%s%q", c.Name, c.Text))
		case Number:
			parts = append(parts, fmt.Sprint(c.Name, c.Numbers))
		case Bool:
			parts = append(parts, fmt.Sprint(c.Name, "?", c.Numbers))
		}
	}
	return strings.Join(parts, " "), nil
}

func TestLayouts(t *testing.T) {
	const want = `who["Ann" "Bob" "Cy"] pay[1234.5 -0.25 7]`
	const clean = "who,pay\nAnn,1234.5\nBob,-0.25\nCy,7\n"
	bodies := map[string]string{
		"clean":            clean,
		"no final newline": strings.TrimSpace(clean),
		"tabs":             strings.ReplaceAll(clean, ",", "\t"),
		"bars":             strings.ReplaceAll(clean, ",", " | "),
		"aligned":          " who    pay\n Ann 1234.5 \n Bob\t-0.25\n Cy       7\n",
		"German":           "who;pay\nAnn;1.234,5\nBob;-0,25\nCy;7,000\n",
		"French":           "who\tpay\nAnn\t1\u202f234,50\nBob\t\u22120,25\nCy\t7\n",
		"quoted commas":    "\"who\",\"pay\"\nAnn,\"1234,5\"\nBob, \"-,25\" \nCy,\"7\"\n",
		"grouped":          "who,pay\nAnn,\"1,234.5\"\nBob,-25%\nCy,+0.7E1\n",
		"empty rows":       "who,pay\n\nAnn,1234.5\n,\nBob,-0.25\n  \nCy,7\n,\n",
		"empty columns":    ",who,,pay,,\n,Ann,,1234.5,,\n,Bob,,-0.25,,\n,Cy,,7,,\n",
		"trailing commas":  "who,pay\nAnn,1234.5,\nBob,-0.25,\nCy,7,\n",
		"joined files":     "who,pay\nAnn,1234.5\n# part two\nwho,pay\nBob,-0.25\nCy,7\n",
		"units":            "who,pay\n,(EUR)\nAnn,1234.5\nBob,-0.25\nCy,7\n",
	}
	titles := []string{
		"", "\n\n", "Wages of the whole town\n", "Wages\n\n", "Wages, gross, May 2024\nFrom the office\n\n",
		"# made by hand, twice\n# and checked\n", "\"Wages\" as paid\n", "Wages\nYear:,2024\nBy:,Di\n\n",
	}
	for name, body := range bodies {
		for _, title := range titles {
			if got, err := describe(title+body, Options{}); got != want {
				t.Errorf("%s under %q: got %s %v", name, title, got, err)
			}
		}
	}
}

func TestTables(t *testing.T) {
	for _, c := range []struct {
		saved string
		opts  Options
		want  string
	}{
		{saved: "sep=:\na,b:c\nx,y:2\n", want: `a,b["x,y"] c[2]`},
		{saved: "Title,,\n,,\na,b,\nx,y,\n", want: `a["x"] b["y"]`},
		{saved: "wait\n1,5\n2,25\n3\n", want: "wait[1.5 2.25 3]"},
		{saved: "town\nNew York\nLos Angeles\nSan Diego\n", want: `town["New York" "Los Angeles" "San Diego"]`},
		{saved: "a,b\n\"x\n\n\"\"y\"\"\",5'3\"\n", want: `a["x\n\n\"y\""] b["5'3\""]`},
		{saved: "ok,n,land\nTRUE,NA,NA\nfalse,,UK\n,3,FR\n", want: `ok?[1 0 NaN] n[NaN NaN 3] land["NA" "UK" "FR"]`},
		{saved: "zip,id\n01234,9007199254740993\n5,1\n", want: `zip["01234" "5"] id["9007199254740993" "1"]`},
		{saved: ",x\n0,5\n1,6\n", want: "column 1[0 1] x[5 6]"},
		{saved: "#,x\n1,5\n", want: "#[1] x[5]"},
		{saved: "colour,n\n#fff,1\n#000,2\n", want: `colour["#fff" "#000"] n[1 2]`},
		{saved: "age,2019,2020\n5,1,2\n", want: "age[5] 2019[1] 2020[2]"},
		{saved: "a,b\n1.234,x|y\n", want: `a[1.234] b["x|y"]`},
		{saved: "a,b\n\"1,234\",0.5\n", want: "a[1234] b[0.5]"},
		{saved: "People,,Money\na,b,c\nx,y,1\nz,w,2\n", want: `a["x" "z"] b["y" "w"] c[1 2]`},
		{saved: "a,,c\nx,y,z\nk,l,1\np,q,r\n", want: `a["x" "k" "p"] column 2["y" "l" "q"] c["z" "1" "r"]`},
		{saved: "a,b\n", want: "a[] b[]"},
		{saved: "Wages, May\nBy Di\n\na,b\nx,1\n", want: `a["x"] b[1]`},
		{"a;b\n1.234;1,234\n", Options{Decimal: ','}, "a[1234] b[1.234]"},
		{"a b,c\n1 2,3\n", Options{Separator: ' '}, "a[1] b,c[2.3]"},
		{"id\n1\n2\n3b\n", Options{Text: []string{"ID"}}, `id["1" "2" "3b"]`},
		{"# a graph\n# from to\n1 2\n2 3\n", Options{Header: Either}, "column 1[1 2] column 2[2 3]"},
		{"Log\n1,2\n2,3\n", Options{Header: Either}, "column 1[1 2] column 2[2 3]"},
		{"i,j\n1,2\n", Options{Header: Either}, "i[1] j[2]"},
		{"a,b\nc,d\n", Options{Header: Unnamed}, `column 1["a" "c"] column 2["b" "d"]`},
	} {
		if got, err := describe(c.saved, c.opts); got != c.want {
			t.Errorf("%q: got %s %v, want %s", c.saved, got, err, c.want)
		}
	}
}

func TestRefusedTables(t *testing.T) {
	for saved, want := range map[string]string{
		"\n,,\n":                            "f: the table is empty",
		"\" \"\n":                           "the table is empty",
		"1,2\n3,4\n":                        "f:1: the first row holds numbers",
		"a,b,a\n1,2,3\n":                    `f:1: columns 1 and 3 are both named "a"`,
		"a,b\n1,2\n\n3\n4,5\n":              "f:4: this row has 1 cell, but line 1 has 2",
		"a,b\n1,2,5\n3,4,5\n6,7,5\n":        "f:2: this row has 3 cells",
		"a,b\nx,y,z\np,q,r\nk,l,m\n":        "f:2: this row has 3 cells",
		"a,b\n1,2\n\"x,3\n4,5\n":            "f:3: a quote opens",
		"a,b\n1,2\n\"x\"y,3\n4,5\n":         "f:3: text follows a closing quote",
		"a;b\n1;2\n3;1.234\n":               `f:3: "1.234" under "b" is ambiguous: it could mean 1.234 or 1234`,
		"a\tb\n1\t1,234\n":                  "ambiguous",
		"a,b\n\"x\ny\",1\nz,2\nw,#DIV/0!\n": `f:5: "#DIV/0!" under "b" is not a number`,
		"a,b\nx,1\ny,2.5\nTotal,3.5\n":      "f:4: this row adds up the others",
		"a,,b\n" + strings.Repeat("1,,2\n", sampleRows) + "1,5,2\n": "f:1002: column 2 has a value",
		"a,b\n1,2\n1,2\n" + strings.Repeat(",", maxColumns):         "f:4: the row has more than the limit",
	} {
		_, err := describe(saved, Options{})
		wantError(t, err, want)
	}
	_, err := describe("a\n"+strings.Repeat("1\n", 1000), Options{MaxSize: 5000})
	wantError(t, err, "more than the limit")
}

func TestIDs(t *testing.T) {
	for saved, want := range map[string]string{
		"7": "7", "7.0": "7", "7.00": "7", "1E+00": "1", "1.200000000000000000e+01": "12", "1.23456789012E+11": "123456789012",
		"007": "007", "1.10": "1.10", "12E4": "12E4", "1.5E+00": "1.5E+00", "a.0": "a.0", "+44": "+44",
		"1.23457E+11": "", "9.007199254740993000e+17": "",
	} {
		if got, err := ID([]byte(saved)); string(got) != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %s, %v", saved, got, err)
		}
	}
}

func TestColumnsByName(t *testing.T) {
	table, err := ReadTable("f", strings.NewReader("Title\nAge,Name\n1,x\n"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if c, err := table.Column("name"); err != nil || c.Text[0] != "x" {
		t.Errorf("got %v, %v", c, err)
	}
	_, err = table.Column("nmae")
	wantError(t, err, `f:2: there is no column "nmae"; did you mean "Name"?`)
}

// endless repeats a row for ever.
type endless string

func (row endless) Read(p []byte) (int, error) {
	n := 0
	for len(p)-n >= len(row) {
		n += copy(p[n:], row)
	}
	return n, nil
}

func endlessRows(t testing.TB) func() {
	rows, err := NewRows("f", io.MultiReader(strings.NewReader("from;to\r\n"), endless("123456;7890,5\r\n")), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return func() {
		if !rows.Next() {
			t.Fatal(rows.Err())
		}
		from, _ := rows.Number(0)
		if to, err := rows.Number(1); from != 123456 || to != 7890.5 {
			t.Fatal(from, to, err)
		}
	}
}

func TestStreamingAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(100_000, endlessRows(t)); n > 0 {
		t.Errorf("%v allocations a row", n)
	}
}

func BenchmarkRows(b *testing.B) {
	for read := endlessRows(b); b.Loop(); {
		read()
	}
}

func TestWriter(t *testing.T) {
	var out bytes.Buffer
	w := NewWriter(&out)
	w.Row("=1+1", "-5", "@x", "it's", `a "b", c`)
	for _, x := range []float64{-5, 0.1, 1 << 53, 1e-300, math.NaN(), math.Inf(1), math.Inf(-1)} {
		w.Number(x)
	}
	w.Int(-7)
	w.Bool(true)
	w.EndRow()
	w.Missing()
	w.EndRow()
	const want = `'=1+1,'-5,'@x,it's,"a ""b"", c"` + "\n-5,0.1,9007199254740992,1e-300,,Inf,-Inf,-7,TRUE\nNA\n"
	if err := w.Flush(); err != nil || out.String() != want {
		t.Errorf("got %q, %v", &out, err)
	}
}

func TestWrittenTablesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringOf(rapid.SampledFrom([]rune("aé1 ,;|\t\n\"'=-#"))), 1, 8).Draw(t, "texts")
		numbers := rapid.SliceOfN(rapid.Float64(), len(texts), len(texts)).Draw(t, "numbers")
		var out bytes.Buffer
		w := NewWriter(&out)
		w.Row("text", "number")
		for i := range texts {
			w.Text(texts[i])
			w.Number(numbers[i])
			w.EndRow()
		}
		w.Flush()
		if strict, err := csv.NewReader(bytes.NewReader(out.Bytes())).ReadAll(); len(strict) != len(texts)+1 {
			t.Fatalf("encoding/csv read %q, %v", strict, err)
		}
		table, err := ReadTable("f", &out, Options{Text: []string{"text"}})
		if err != nil || !slices.Equal(table.Columns[0].Text, texts) || !slices.Equal(table.Columns[1].Numbers, numbers) {
			t.Fatalf("got %v, %v", table, err)
		}
	})
}

func FuzzTable(f *testing.F) {
	f.Add("Title\n\na;b\n1,5;\"x\"\n", uint8(0))
	f.Add("sep=|\n# c\n1 2\n3 4%\n", uint8(2))
	f.Fuzz(func(t *testing.T, saved string, header uint8) {
		table, err := ReadTable("f", strings.NewReader(saved), Options{Header: Header(header % 3)})
		if err == nil && len(table.Columns[0].Text) != len(table.Lines) {
			t.Errorf("%d cells for %d lines", len(table.Columns[0].Text), len(table.Lines))
		}
	})
}
