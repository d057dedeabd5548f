// Package examples holds the scenarios that are built into the folk command.
package examples

import (
	"embed"
	"io/fs"
)

// FS has a folder for each example.
//
//go:embed */*
var FS embed.FS

// Names lists the examples.
func Names() []string {
	names, _ := fs.Glob(FS, "*") // the pattern is well formed
	return names
}
