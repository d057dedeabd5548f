package cells_test

import (
	"fmt"
	"log"

	"github.com/folkwork/folkwork/cells"
)

// A fire takes a second to cross each cell.
func Example() {
	const second, burning = 1_000_000, 1
	model, err := cells.Compile(cells.Design{Spaces: []cells.Space{{
		Name:       "forest",
		Size:       []int{100, 100},
		Neighbours: cells.Moore(2, 1),
		Ports:      []cells.Field{{Name: "fire"}},
		Rule: cells.RuleFunc(func(c cells.Cell) error {
			if c.Count(0, burning) > 0 {
				c.Output(0, burning, second)
			}
			return nil
		}),
	}}})
	if err != nil {
		log.Fatal(err)
	}
	run := model.Start(1)
	forest := run.Grid(0)
	middle, _ := forest.Space().Index(50, 50)
	forest.Set(middle, 0, burning)
	for next, ok := run.Next(); ok && next <= 3*second; next, ok = run.Next() {
		if err := run.Advance(next); err != nil {
			log.Fatal(err)
		}
		fmt.Println(cells.FormatTime(run.Now()), len(forest.Changed(nil)), "caught fire")
	}
	// Output:
	// 00:00:00:000 0 caught fire
	// 00:00:01:000 8 caught fire
	// 00:00:02:000 16 caught fire
	// 00:00:03:000 24 caught fire
}
