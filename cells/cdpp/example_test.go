package cdpp_test

import (
	"log"
	"os"
	"testing/fstest"

	"github.com/folkwork/folkwork/cells/cdpp"
)

// A car drives along a road of three cells.
func Example() {
	files := fstest.MapFS{"road.ma": {Data: []byte(`
		[top]
		components : road

		[road]
		type : cell
		dim : (1,3)
		neighbors : road(0,-1) road(0,0)
		initialValue : 0
		initialRowValue : 0 100
		localTransition : drive

		[drive]
		rule : 1 250 { (0,-1) = 1 }
		rule : 0 250 { t }
	`)}}
	model, _, err := cdpp.Load(files, "road.ma", cdpp.Options{})
	if err != nil {
		log.Fatal(err)
	}
	run := model.Start(1)
	changes := cdpp.NewChangeWriter(os.Stdout, run)
	run.Watch(changes.Add)
	if err := run.Advance(500_000); err != nil {
		log.Fatal(err)
	}
	if err := changes.Flush(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// time_ms,model,cell,port,value
	// 0,road,0:0,out,1
	// 0,road,0:1,out,0
	// 0,road,0:2,out,0
	// 250,road,0:0,out,0
	// 250,road,0:1,out,1
	// 500,road,0:1,out,0
	// 500,road,0:2,out,1
}
