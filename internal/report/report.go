// Package report writes results as one HTML page, with its charts inline. The page
// has no script, and needs no other file.
package report

import (
	_ "embed"
	"html/template"
	"io"
)

//go:embed page.html
var pageSource string

// A Page tells the result of one command.
type Page struct {
	Title string
	// Command and Seed are what it takes to make the page again.
	Command  string
	Seed     uint64
	Sections []Section
}

// A Section has any of its parts, in this order.
type Section struct {
	Title, Text string
	// Table's first row is its header.
	Table  [][]string
	Charts []Chart
}

// Write writes the page. All of its text is escaped.
func (p Page) Write(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{"layout": layOut}).Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(w, p)
}
