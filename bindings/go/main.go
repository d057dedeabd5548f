// This program plays a morning in the village as a game would, and prints what it would draw.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
)

const slice = 1500 * sim.Millisecond // a frame at 60 a second, with time passing 90 times as fast

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	scenario, err := folkwork.Load("village", folkwork.Settings{})
	check(err)
	run := scenario.Start(1)
	run.Listen(folkwork.Printed)
	check(run.Isolate())
	player, err := run.Get(0, "player")
	check(err)

	poses, events := make([]folkwork.Pose, 1000), make([]folkwork.Event, 64)
	for frame := 1; frame <= 7200; frame++ {
		if frame == 601 { // the player presses a key
			check(run.Tell(player.Agent().ID(), "talk"))
		}
		check(run.Advance(slice))
		for n := run.Poll(events); n > 0; n = run.Poll(events) {
			for _, e := range events[:n] {
				fmt.Println(e.Text)
			}
		}
		_, err := run.Poses(poses, "villager")
		check(err)
		if p := poses[0]; frame%2400 == 0 {
			name, err := run.Get(int64(p.ID), "name")
			check(err)
			fmt.Printf("%q is on tile %d, %d: %s\n", name.Text(), int(p.X), int(p.Y), run.Names()[p.Action])
		}
	}

	var save bytes.Buffer
	check(run.Save(&save))
	check(os.WriteFile("morning.folk", save.Bytes(), 0o666))
	fmt.Println("saved", run.Digest())
}
