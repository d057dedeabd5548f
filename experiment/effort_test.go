//go:build !long

package experiment_test

// effort multiplies the number of trials in a study of error rates.
const effort = 1
