//go:build long

package lua_test

import (
	"os/exec"
	"testing"
)

func TestManyMoreGeneratedPrograms(t *testing.T) {
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not installed")
	}
	for seed := generatedCount; seed < generatedCount+2000; seed++ {
		matchOracle(t, seed, func(output string) bool { return output == oracle(t, generate(seed)) })
	}
}
