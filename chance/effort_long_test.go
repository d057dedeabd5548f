//go:build long

package chance_test

const effort = 30
