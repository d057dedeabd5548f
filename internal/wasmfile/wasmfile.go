// Package wasmfile finds the WebAssembly build of the engine.
//
// Under the build tag "release" it embeds folk.wasm, wasm_exec.js and NOTICES from this
// folder. None is committed: "go generate ./internal/wasmfile" makes them.
package wasmfile

//go:generate go run ./build .

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/folkwork/folkwork/internal/notices"
)

// The names of a build's files.
const (
	ModuleName = "folk.wasm"
	LoaderName = "wasm_exec.js"
)

// A Build is the module, and the script that starts it, which comes with the Go that compiled it.
type Build struct {
	Module, Loader []byte
	// Notices has the licences of what they are made from, if those are known.
	Notices []byte
}

// Embedded returns the build that is within this program, if there is one.
func Embedded() (Build, bool) { return Build{module, loader, licences}, module != nil }

// Read returns the build whose module is at a path. Its loader is the one beside it, or else
// that of the installed Go.
func Read(path string) (b Build, err error) {
	if b.Module, err = os.ReadFile(path); err != nil {
		return b, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	} else if !bytes.HasPrefix(b.Module, []byte("\x00asm")) {
		return b, fmt.Errorf("%s is not a WebAssembly module", path)
	} else if !bytes.Contains(b.Module, []byte("folkwork/cmd/folk-wasm")) || !bytes.Contains(b.Module, []byte("gojs")) {
		return b, fmt.Errorf("%s is not cmd/folk-wasm built with GOOS=js", path)
	}
	b.Notices, _ = os.ReadFile(filepath.Join(filepath.Dir(path), notices.Name)) // a plain "go build" leaves none
	if b.Loader, err = os.ReadFile(filepath.Join(filepath.Dir(path), LoaderName)); !errors.Is(err, fs.ErrNotExist) {
		return b, err
	} else if b.Loader, err = GoLoader(); err != nil {
		return b, fmt.Errorf("there is no %s beside %s, and %w", LoaderName, path, err)
	}
	return b, nil
}

// GoLoader returns the loader of the installed Go.
func GoLoader() ([]byte, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("the go command cannot say where its own is: %w", err)
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", LoaderName))
}
