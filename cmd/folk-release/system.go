package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
)

// A system is an operating system and a processor, as Go names them.
type system struct {
	os, arch string
	// runtimeID is .NET's name for it.
	runtimeID string
	// cross is a C compiler for it that runs on other systems.
	cross string
}

var systems = []system{
	{"linux", "amd64", "linux-x64", "x86_64-linux-gnu-gcc"},
	{"linux", "arm64", "linux-arm64", "aarch64-linux-gnu-gcc"},
	{"darwin", "amd64", "osx-x64", ""},
	{"darwin", "arm64", "osx-arm64", ""},
	{"windows", "amd64", "win-x64", "x86_64-w64-mingw32-gcc"},
}

func (s system) String() string { return s.os + "/" + s.arch }

// systemsNamed returns them all if there are no names.
func systemsNamed(names []string) (chosen []system, _ error) {
	if len(names) == 0 {
		return systems, nil
	}
	for _, name := range names {
		i := slices.IndexFunc(systems, func(s system) bool { return s.String() == name })
		if i < 0 {
			return nil, fmt.Errorf("%q is not one of the systems %v", name, systems)
		}
		chosen = append(chosen, systems[i])
	}
	return chosen, nil
}

func (s system) env(more ...string) []string {
	return append([]string{"GOOS=" + s.os, "GOARCH=" + s.arch}, more...)
}

// compiler names a C compiler for the system, and reports whether this machine has it.
func (s system) compiler() (name string, found bool) {
	switch here := s.os == runtime.GOOS; {
	case s.os == "darwin" && !here:
		return "a Mac", false
	case s.os == "darwin": // whose compiler builds for both processors
		name = "clang"
	case here && s.arch == runtime.GOARCH:
		name = cmp.Or(os.Getenv("CC"), "gcc")
	default:
		name = s.cross
	}
	_, err := exec.LookPath(name)
	return name, err == nil
}

// library returns the C library's file name, and a flag for its linker.
func (s system) library() (name, linkerFlag string) {
	switch s.os {
	case "darwin":
		return "libfolk.dylib", "-Wl,-install_name,@rpath/libfolk.dylib"
	case "windows":
		return "libfolk.dll", "-static-libgcc"
	}
	return "libfolk.so", "-Wl,-soname,libfolk.so"
}
