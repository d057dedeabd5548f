package folkwork_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
)

// A game advances a run a frame at a time, sends it the player's input, and saves it.
func Example() {
	duel, err := folkwork.Load("examples/duel", folkwork.Settings{Params: map[string]any{"cheat": 0.6}})
	if err != nil {
		log.Fatal(err)
	}
	run := duel.Start(1)
	for range 50 {
		if err := run.Advance(20 * sim.Millisecond); err != nil {
			log.Fatal(err)
		}
	}
	if err := run.Send(folkwork.Input{Time: run.Now(), To: "hero", Message: "dodge"}); err != nil {
		log.Fatal(err)
	}

	var save bytes.Buffer
	if err := run.Save(&save); err != nil {
		log.Fatal(err)
	}
	if run, err = folkwork.Resume(&save, folkwork.Patch{}); err != nil {
		log.Fatal(err)
	}
	if err := run.Advance(20 * sim.Millisecond); err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Query("'the hero does a ' .. world.hero.action .. ' at ' .. now()"))
	// Output: "the hero does a dodge at 1.02" <nil>
}
