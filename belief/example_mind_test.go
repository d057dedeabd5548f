package belief_test

import (
	"fmt"
	"log"

	"github.com/folkwork/folkwork/belief"
)

func ExampleRules_NewMind() {
	const self, now = 1, belief.Hour
	config, err := belief.Preset("paper1") // in which every contact counts
	if err != nil {
		log.Fatal(err)
	}
	config.Scan = 5 * belief.Minute
	rules, err := belief.Compile(config)
	if err != nil {
		log.Fatal(err)
	}
	mind := rules.NewMind(self)
	err = mind.Observe(now, []belief.Contact{{A: 2, B: 3}})
	if err != nil {
		log.Fatal(err)
	}
	strength := mind.Strength(now, belief.Tie{From: 2, To: 3, Layer: 0})
	fmt.Println(strength)
	// Output: 1
}
