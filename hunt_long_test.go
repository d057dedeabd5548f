//go:build long

package folkwork_test

import "testing"

func TestCooperationDoublesTheCatch(t *testing.T) { huntStudy(t, 500, 2) }
