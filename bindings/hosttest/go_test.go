//go:build hosts

package hosttest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/folkwork/folkwork"
)

func TestGoPlaysTheVillage(t *testing.T) {
	scenario, err := folkwork.Load(village, folkwork.Settings{})
	check(t, err)
	world := scenario.Start(1)
	for _, m := range readPlay(t) {
		for range m.count {
			check(t, world.Advance(m.slice))
		}
		if m.input != nil {
			_, err = world.Apply(*m.input)
		} else if m.reload {
			var save bytes.Buffer
			check(t, world.Save(&save))
			world, err = folkwork.Resume(&save, folkwork.Patch{})
		}
		check(t, err)
	}
	checkDigest(t, world.Digest())

	unplayed := scenario.Start(1)
	if check(t, unplayed.Advance(world.Now())); unplayed.Digest() == world.Digest() {
		t.Error("the play's inputs make no difference")
	}
}

// The module is fetched as a user's would be, but from a repository of the working tree, and
// into a cache of its own.
func TestGoExampleWithTheModuleInstalledFromGit(t *testing.T) {
	t.Parallel()
	const module = "github.com/folkwork/folkwork"
	repository, game := t.TempDir(), t.TempDir()
	run(t, repository, "git", "init", "--quiet")
	run(t, repository, "git", "--work-tree", inRepository("."), "add", "--all")
	run(t, repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "Test")
	run(t, repository, "git", "tag", "v"+version)

	downloads := filepath.Join(strings.TrimSpace(run(t, "", "go", "env", "GOMODCACHE")), "cache", "download")
	env := []string{
		"GOPRIVATE=" + module, "GOPROXY=file://" + downloads, "GOSUMDB=off",
		"GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw", "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}
	program, err := os.ReadFile(inRepository("bindings/go/main.go"))
	check(t, err)
	check(t, os.WriteFile(filepath.Join(game, "main.go"), program, 0o666))
	runWith(t, env, game, "go", "mod", "init", "example.com/game")
	runWith(t, env, game, "go", "get", module+"@v"+version)
	runWith(t, env, game, "go", "build")
	checkExample(t, filepath.Join(game, "game"))
}
