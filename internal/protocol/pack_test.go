package protocol

import (
	"bytes"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/examples"
)

func unpacked(t *testing.T, run *folkwork.Run) party {
	save, err := Pack(run)
	check(t, err)
	p := newParty(t)
	p.ask("load", object{"save": save})
	return p
}

func TestPicturesAreFoundHoweverTheyAreSpelt(t *testing.T) {
	sc, err := folkwork.LoadFS(fstest.MapFS{
		"world.yaml":  {Data: []byte(`{format: 1, map: {text: .}, kinds: {dog: {body: {sprite: {image: 'art\dog.png'}}}}}`)},
		"Art/Dog.PNG": {Data: []byte("\x89PNG")},
	}, ".", folkwork.Settings{})
	check(t, err)
	unpacked(t, sc.Start(1)).ask("image", object{"name": `art\dog.png`})
}

func TestAPackHasThePictures(t *testing.T) {
	p := unpacked(t, plainRun(t, "hole", 3))
	for _, name := range []string{"tiles.png", "creature.png"} {
		var image struct{ Data []byte }
		p.into(&image, "image", object{"name": name})
		if want, _ := fs.ReadFile(examples.FS, "hole/"+name); len(want) == 0 || !bytes.Equal(image.Data, want) {
			t.Errorf("%s has %d bytes, want %d", name, len(image.Data), len(want))
		}
	}
	plain := plainRun(t, "hole", 3)
	check(t, plain.Finish())
	if p.ask("run"); p.digest() != plain.Digest() {
		t.Error("the packed run ends elsewhere than a plain one")
	}
}

func TestAPackHasTheModulesOfOtherParams(t *testing.T) {
	p := newParty(t)
	p.ask("open", object{"files": object{
		"world.yaml": "format: 1\nscript: s.lua\nkinds: {}\nparams: {n: 1}\n",
		"s.lua":      "extra = params.n > 1 and require 'two'",
		"two.lua":    "return 2",
	}})
	p = unpacked(t, p.run)
	p.ask("restart", object{"params": object{"n": 5}})
	if extra := p.ask("query", object{"expression": "extra"})["value"]; extra != 2.0 {
		t.Errorf("the module gives %v, want 2", extra)
	}
}
