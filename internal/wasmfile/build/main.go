// Build compiles cmd/folk-wasm into a folder, and puts Go's loader beside it.
//
//	go run ./internal/wasmfile/build DIR
package main

import (
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/wasmfile"
)

func main() {
	if log.SetFlags(0); len(os.Args) != 2 {
		log.Fatal("usage: build DIR")
	} else if err := build(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func build(dir string) error {
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w",
		"-o", filepath.Join(dir, wasmfile.ModuleName), "github.com/folkwork/folkwork/cmd/folk-wasm")
	compile.Env, compile.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	loader, err := wasmfile.GoLoader()
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, wasmfile.LoaderName), func(w io.Writer) error {
		_, err := w.Write(loader)
		return err
	})
}
