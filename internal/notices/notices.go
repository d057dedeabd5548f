// Package notices gathers the licences that must go with a build.
package notices

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Name is what the file of notices is called.
const Name = "NOTICES"

// Of returns the licences of Go and of each module that a package is built from, this one
// included. The go command gets the further environment variables.
func Of(pkg string, env ...string) ([]byte, error) {
	const format = "{{if .Standard}}Go\t{{.Root}}{{else}}{{.Module.Path}}\t{{.Module.Dir}}{{end}}"
	list := exec.Command("go", "list", "-deps", "-f", format, pkg)
	list.Env, list.Stderr = append(os.Environ(), env...), os.Stderr
	modules, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot list the modules of %s: %w", pkg, err)
	}
	var notices bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(modules)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), "\t")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name := strings.ToUpper(entry.Name())
			if entry.IsDir() || !strings.Contains(name, "LICENSE") && !strings.HasPrefix(name, "NOTICE") {
				continue
			}
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&notices, "==== %s: %s\n\n%s\n", module, entry.Name(), text)
		}
	}
	return notices.Bytes(), nil
}
