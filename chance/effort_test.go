//go:build !long

package chance_test

// effort multiplies the size of samples.
const effort = 1
