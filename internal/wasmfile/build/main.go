// Build compiles cmd/folk-wasm into a folder, and puts Go's loader and the licences beside it.
//
//	go run ./internal/wasmfile/build DIR
package main

import (
	"errors"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/notices"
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
	const pkg = "github.com/folkwork/folkwork/cmd/folk-wasm"
	env := []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"}
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(dir, wasmfile.ModuleName), pkg)
	compile.Env, compile.Stderr = append(os.Environ(), env...), os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	loader, err := wasmfile.GoLoader()
	if err != nil {
		return err
	}
	licences, err := notices.Of(pkg, env...)
	if err != nil {
		return err
	}
	return errors.Join(write(filepath.Join(dir, wasmfile.LoaderName), loader), write(filepath.Join(dir, notices.Name), licences))
}

func write(path string, data []byte) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
