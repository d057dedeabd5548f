package belief_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/folkwork/folkwork/belief"
)

// Ann watches Bob and Cy spend a Saturday evening together, and tells Di.
func Example() {
	const ann, bob, cy, di = 1, 2, 3, 4
	config, err := belief.ReadConfig("rules.yaml", strings.NewReader(`
scan: 10m
layers: [friendship]
interactions:
  - {type: evening out, min_duration: 30m, days: weekend, hours: 18:00-24:00}
updates:
  evening out: {friendship: 1}
hearsay: {trust: 0.5}
`))
	if err != nil {
		log.Fatal(err)
	}
	rules, err := belief.Compile(config)
	if err != nil {
		log.Fatal(err)
	}
	watcher, listener := rules.NewMind(ann), rules.NewMind(di)

	now := int64(5*belief.Day + 20*belief.Hour)
	for range 6 {
		now += config.Scan
		if err := watcher.Observe(now, []belief.Contact{{A: bob, B: cy}}); err != nil {
			log.Fatal(err)
		}
	}
	friends := belief.Tie{From: bob, To: cy}
	claim, _ := watcher.Tell(now, friends)
	if _, err := listener.Hear(now, claim); err != nil {
		log.Fatal(err)
	}
	fmt.Println(watcher.Strength(now, friends), "from an", watcher.Evidence(now, friends).Seen.Type)
	fmt.Println(listener.Strength(now, friends), "on the word of", listener.Evidence(now, friends).Heard[0].Teller)
	// Output:
	// 4 from an evening out
	// 2 on the word of 1
}
