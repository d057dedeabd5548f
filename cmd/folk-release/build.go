package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/folkwork/folkwork/internal/notices"
)

const header = "bindings/c/folk.h"

// runtimes is the folder that has the C libraries, laid out as in a NuGet package.
func (r *release) runtimes() string { return filepath.Join(r.stage, "runtimes") }

// archive builds and packs everything for a system.
func (r *release) archive(s system) error {
	name := fmt.Sprintf("folk-%s-%s-%s", r.version, s.os, s.arch)
	command, pack, extension := "folk", writeTar, ".tar.gz"
	if s.os == "windows" {
		command, pack, extension = "folk.exe", writeZip, ".zip"
	}
	files := []file{
		{name: command, source: filepath.Join(r.stage, name, command), executable: true},
		{name: notices.Name, source: filepath.Join(r.stage, name, notices.Name)},
		{name: "LICENSE", source: "LICENSE"},
		{name: "README.md", source: "README.md"},
	}
	if err := r.goBuild(s.env("CGO_ENABLED=0"), files[0].source, "", "-tags=release", "./cmd/folk"); err != nil {
		return err
	} else if err := writeNotices(files[1].source, "./cmd/folk", s.env("CGO_ENABLED=0")); err != nil {
		return err
	}
	err := fs.WalkDir(os.DirFS("."), "docs", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, file{name: path, source: path})
		}
		return err
	})
	if err != nil {
		return err
	}

	remark := ""
	if compiler, found := s.compiler(); !found {
		remark = ", without the C library, which needs " + compiler
	} else if library, err := r.library(s, compiler); err != nil {
		return err
	} else {
		files = append(files, library...)
	}
	path := filepath.Join(r.out, name+extension)
	if err := pack(path, name, files); err != nil {
		return err
	}
	fmt.Println(path + remark)
	return nil
}

// library builds the C library, and returns the files that a C program needs.
func (r *release) library(s system, compiler string) ([]file, error) {
	name, linkerFlag := s.library()
	path := filepath.Join(r.runtimes(), s.runtimeID, "native", name)
	files := []file{{name: "include/folk.h", source: header}, {name: "lib/" + name, source: path, executable: true}}
	env := s.env("CGO_ENABLED=1", "CC="+compiler)
	if err := r.goBuild(env, path, "-extldflags="+linkerFlag, "-buildmode=c-shared", "./cmd/libfolk"); err != nil {
		return nil, err
	}
	return files, os.Remove(filepath.Join(filepath.Dir(path), "libfolk.h")) // cgo's own header
}

func (r *release) goBuild(env []string, path, linkerFlags string, args ...string) error {
	linkerFlags += " -X github.com/folkwork/folkwork/internal/cli.release=" + r.version
	flags := []string{"build", "-o", path, "-buildvcs=false", fmt.Sprint("-trimpath=", r.trimPaths)}
	flags = append(flags, "-ldflags=-s -w "+linkerFlags)
	_, err := output(env, "go", append(flags, args...)...)
	return err
}

// writeNotices writes the licences of all that a package is built from.
func writeNotices(path, pkg string, env []string) error {
	text, err := notices.Of(pkg, env...)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o666)
}
