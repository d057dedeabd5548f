//go:build long

package experiment_test

const effort = 10
