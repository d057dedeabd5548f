package mapfile_test

import (
	"fmt"
	"log"

	"github.com/folkwork/folkwork/mapfile"
	"github.com/folkwork/folkwork/terrain"
)

func ExampleParseText() {
	level, err := mapfile.ParseText("yard.txt", 1, ".#.\n.%.\n")
	if err != nil {
		log.Fatal(err)
	}
	m, err := level.Terrain(mapfile.Rules{
		Types:  []terrain.Type{{Name: "mud", Cost: map[string]float64{terrain.Ground: 3}}},
		Legend: map[rune]string{'.': "floor", '#': "wall", '%': "mud"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Costs(terrain.Ground))
	// Output: [1 0 1 1 3 1]
}
