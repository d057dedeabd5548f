package society_test

import (
	"context"
	"fmt"
	"log"

	"github.com/folkwork/folkwork/society"
)

func Example() {
	config, err := society.Preset("medieval", "people=400")
	if err != nil {
		log.Fatal(err)
	}
	village, err := society.Generate(context.Background(), config, society.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(village.Len(), "people live in or come from", village.Town())

	her, _ := village.Add(society.Traits{"name": "Maud Archer", "sex": "female", "age": 34, "career": "hunter"})
	friends, _ := village.Among(her, "friend", "married")
	fmt.Println("Maud has married friends:", len(friends) > 0)

	if err := village.Advance(context.Background(), 10); err != nil {
		log.Fatal(err)
	}
	fmt.Println(village.Story(her).Moments[0].Text, "It is now", village.Year())
	// Output:
	// 400 people live in or come from Ashby
	// Maud has married friends: true
	// Born in Ashby. It is now 1335
}
