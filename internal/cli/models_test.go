package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Each script takes a whole model, written as a user would write it, through the commands.
func TestModels(t *testing.T) {
	building, err := filepath.Abs("../../../shared/data/maps/ldtk/Typical_TopDown_example.ldtk")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{Dir: "testdata/models", RequireExplicitExec: true, Setup: func(env *testscript.Env) error {
		if _, err := os.Stat(building); err != nil && filepath.Base(env.WorkDir) == "script-evacuation" {
			env.T().Skip("the building's map is in ../shared, which is absent")
		}
		env.Setenv("MAP", building)
		return os.CopyFS(env.WorkDir, os.DirFS("testdata/models"))
	}})
}
