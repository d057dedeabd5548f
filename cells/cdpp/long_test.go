//go:build long

package cdpp_test

import "testing"

func TestManyMoreGeneratedModels(t *testing.T) { compareWithTwin(t, 1000, 6000) }
