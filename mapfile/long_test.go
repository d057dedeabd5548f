//go:build long

package mapfile_test

import "testing"

func TestMovingAIInFull(t *testing.T) { checkMovingAI(t, 1) }
