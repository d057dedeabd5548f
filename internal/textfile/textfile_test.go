package textfile

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/folkwork/folkwork/internal/problem"
)

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	w.Write([]byte(text))
	w.Close()
	return b.String()
}

func zipped(text string, names ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range names {
		f, _ := w.Create(name)
		f.Write([]byte(text))
	}
	w.Close()
	return b.String()
}

func inUTF16(text string, lowByteFirst bool) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if lowByteFirst {
			unit = unit<<8 | unit>>8
		}
		b = append(b, byte(unit>>8), byte(unit))
	}
	return string(b)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func TestEveryFormGivesTheCleanText(t *testing.T) {
	clean := strings.Repeat("Zoë paid €5\n\n\tto René\n", 500)
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, saved := range map[string]string{
		"clean":          clean,
		"mark":           "\ufeff" + clean,
		"joined marks":   "\ufeff" + strings.ReplaceAll(clean, "Zo", "\ufeffZo"),
		"CRLF":           crlf,
		"CR":             strings.ReplaceAll(clean, "\n", "\r"),
		"decomposed":     strings.NewReplacer("ë", "e\u0308", "é", "e\u0301").Replace(clean),
		"DOS":            crlf + "\x1a",
		"Windows-1252":   strings.NewReplacer("ë", "\xeb", "€", "\x80", "é", "\xe9").Replace(clean),
		"UTF-16LE":       inUTF16("\ufeff"+crlf, true),
		"UTF-16BE":       inUTF16("\ufeff"+clean, false),
		"bare UTF-16LE":  inUTF16(clean, true),
		"bare UTF-16BE":  inUTF16(crlf, false),
		"UTF-32":         inUTF16("\ufeff\x00"+strings.Join(strings.Split(clean, ""), "\x00")+"\x00", true),
		"gzipped UTF-16": gzipped(inUTF16("\ufeff"+crlf, true)),
		"zip from a Mac": zipped(crlf, "data/a.txt", "__MACOSX/data/._a.txt", "data/.DS_Store"),
	} {
		whole, err := Decode("f", []byte(saved))
		trickled, trickleErr := Read("f", iotest.OneByteReader(strings.NewReader(saved)))
		if whole != clean || trickled != clean {
			t.Errorf("%s: got %.30q (%v) and %.30q (%v)", name, whole, err, trickled, trickleErr)
		}
	}
}

func TestRefusedFiles(t *testing.T) {
	packed := gzipped(strings.Repeat("some text\n", 1000))
	for saved, want := range map[string]string{
		packed[:len(packed)-9]:                     "f: the file is cut short",
		packed[:len(packed)-8] + "12345678":        "f: cannot read the file: gzip: invalid checksum",
		zipped("x", "a", "b"):                      "holds 2 files",
		zipped("x", "[Content_Types].xml", "xl/a"): "save it as CSV",
		"\xd0\xcf\x11\xe0\xa1":                     "save it as CSV",
		"a line of text\nand then \x00":            "f:2: this is not a text file",
		"é\r\n\r\n\xe9":                            "f:3: the text is damaged",
		gzipped(strings.Repeat("x", 1<<20+1)):      "limit of 1 MB",
	} {
		_, err := ReadAtMost("f", strings.NewReader(saved), 1<<20)
		wantError(t, err, want)
	}
}

func TestLines(t *testing.T) {
	for saved, want := range map[string]string{
		"one\r\ntwo\r\nand a third \x00":                   "f:3: this is not a text file",
		"one\ntwo\n" + strings.Repeat("x", maxLine+1):      "f:3: the line is longer",
		"one\ntwo\n" + strings.Repeat("é", 9000) + "\xe9x": "f:3: the text is damaged",
	} {
		lines, err := NewLines("f", strings.NewReader(saved))
		if err != nil {
			t.Fatal(err)
		}
		for lines.Next() {
			if got := lines.Place().String() + " " + string(lines.Bytes()); got != "f:1 one" && got != "f:2 two" {
				t.Errorf("got %.50q", got)
			}
		}
		wantError(t, lines.Err(), want)
	}
}

func TestFind(t *testing.T) {
	fsys := fstest.MapFS{"Maps/Old Town.map": {Data: []byte("\ufeffhi")}, "cafe\u0301.csv": {}, "a.txt": {}, "A.TXT": {}}
	for name, want := range map[string]string{
		`.\maps\old town.MAP`: "Maps/Old Town.map",
		"Maps/../CAFÉ.csv":    "cafe\u0301.csv",
		"a.txt":               "a.txt",
	} {
		if got, err := Find(fsys, name); got != want {
			t.Errorf("Find(%q) = %q, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{
		`..\x`: "must stay inside", "/x": "must stay inside", `C:\x`: "must stay inside",
		"A.txt":            "could mean",
		"maps/OldTown.map": `did you mean "Maps/Old Town.map"`,
		"a.txt/b":          "no such file",
	} {
		_, err := Find(fsys, name)
		wantError(t, err, want)
	}
	_, err := ReadFile(fsys, "nothing")
	if _, placed := errors.AsType[*problem.Error](err); !placed || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %#v", err)
	}
	if text, err := ReadFile(fsys, `maps\old town.map`); text != "hi" {
		t.Errorf("got %q, %v", text, err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"", "a\r\n\xe9", inUTF16("hé\r\n", true), gzipped("a"), zipped("a", "a")} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, _ := ReadAtMost("f", bytes.NewReader(data), 1<<20); !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00") {
			t.Errorf("%q is not clean", text)
		}
	})
}
