package mapfile_test

import (
	"fmt"
	"log"
	"os"

	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/terrain"
)

func ExampleLoad() {
	file, err := mapfile.Load(os.DirFS("game"), "maps/keep.tmx")
	if err != nil {
		log.Fatal(err)
	}
	level, err := file.Level("") // the first
	if err != nil {
		log.Fatal(err)
	}
	land, err := level.Terrain(mapfile.Rules{
		Types: []terrain.Type{{Name: "mud", Cost: map[string]float64{terrain.Ground: 3}}},
		Tiles: []mapfile.TileRule{
			{Match: mapfile.Match{Class: "puddle"}, Type: "mud"},
			{Match: mapfile.Match{Layer: "Walls"}, Type: "wall"},
		},
		Numbers: []mapfile.NumberRule{{Match: mapfile.Match{Property: "height"}, Into: terrain.Elevation}},
	})
	if err != nil {
		log.Fatal(err)
	}
	guards, err := level.Objects(mapfile.Match{Class: "guard"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(guards), "guards on", land.Width(), "by", land.Height(), "tiles")
}
