// Package compatibility holds the tests of what docs/compatibility.md promises: that no
// name is withdrawn, and that files from every earlier release still open.
package compatibility
