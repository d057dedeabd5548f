package bench

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/examples"
)

func TestOursAreAtMostAQuarterLonger(t *testing.T) {
	size := func(fsys fs.FS, names ...string) (lines, characters float64) {
		for _, name := range names {
			text, err := fs.ReadFile(fsys, name)
			must(t, err)
			for line := range strings.Lines(string(text)) {
				if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "--") && !strings.HasPrefix(line, `"""`) {
					lines, characters = lines+1, characters+float64(len(line))
				}
			}
		}
		return lines, characters
	}
	for _, name := range []string{"clinic", "epidemic"} {
		lines, characters := size(examples.FS, name+"/world.yaml", name+"/"+name+".lua")
		peerLines, peerCharacters := size(os.DirFS("peers"), name+".py")
		t.Logf("%s: %v lines against %v, and %v characters against %v", name, lines, peerLines, characters, peerCharacters)
		if lines > 1.25*peerLines || characters > 1.25*peerCharacters {
			t.Errorf("%s is too long", name)
		}
	}
}
