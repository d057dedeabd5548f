package folkwork_test

import (
	"bytes"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// orExit stands for a game's own handling of errors.
func orExit(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// lane starts a world in which agent 1, a guard, paces a lane, and agent 2, a thief, stands by.
func lane() *folkwork.Run {
	scenario, err := folkwork.LoadFiles(map[string][]byte{
		"world.yaml": []byte(`
script: lane.lua
map: {size: 20, default: road, types: {road: {cost: 1}, wall: {cost: {}}}}
kinds:
  guard: {fields: {pence: 3}, body: {speed: 1, sight: 3}, start: pace}
  thief: {body: {speed: 2}}`),
		"lane.lua": []byte(`
function setup()
  place(spawn("guard"), 0.5, 0.5)
  place(spawn("thief"), 10.5, 15.5)
end
guard.pace = action {act = function(me) return walk(me, me.x < 5 and 10.5 or 0.5, 0.5) end}
function guard.on.appear(me, other) emit("challenge", {whom = other}) end
function guard.on.bribe(me, pence) me.pence = me.pence + pence end
function toll(who) return 2 * who.pence end`),
	}, folkwork.Settings{})
	orExit(err)
	return scenario.Start(1)
}

func ExampleLoadFiles() {
	scenario, err := folkwork.LoadFiles(map[string][]byte{
		"world.yaml": []byte("script: main.lua\nparams: {name: world}"),
		"main.lua":   []byte(`function setup() print("hello, " .. params.name) end`),
	}, folkwork.Settings{Params: map[string]any{"name": "village"}})
	orExit(err)
	run := scenario.Start(1)
	run.OnPrint(func(line string) { fmt.Println(line) })
	orExit(run.Finish())
	// Output: hello, village
}

func ExampleRun_Poses() {
	run, poses := lane(), make([]folkwork.Pose, 10)
	orExit(run.Advance(4 * sim.Second))
	n, err := run.Poses(poses, "guard")
	orExit(err)
	for _, p := range poses[:min(n, len(poses))] {
		fmt.Println(p.ID, run.Names()[p.Action], p.X, p.Y, p.Progress)
	}
	// Output: 1 pace 4.5 0.5 0.4
}

// The game moves the thief, and the guard still sees him.
func ExampleRun_Drive() {
	run, events := lane(), make([]folkwork.Event, 10)
	run.Listen(folkwork.Emitted)
	orExit(run.Drive(2))
	orExit(run.Walk(2, 10.5, 1.5))
	orExit(run.Advance(10 * sim.Second))
	for _, e := range events[:run.Poll(events)] {
		fmt.Println(e.Agent, e.Name, e.Args)
	}
	// Output: 1 challenge [{whom = thief 2}]
}

func ExampleRun_Call() {
	run := lane()
	orExit(run.Tell(1, "bribe", 4))
	fmt.Println(run.Call("toll", folkwork.Ref(1)))
	// Output: 14 <nil>
}

func ExampleRun_Path() {
	run, from, to := lane(), terrain.Vec{X: 0.5, Y: 5.5}, terrain.Vec{X: 4.5, Y: 5.5}
	_, before, err := run.Path("thief", from, to)
	orExit(err)
	orExit(run.SetTile(2, 5, "wall"))
	_, after, err := run.Path("thief", from, to)
	orExit(err)
	fmt.Printf("%.2f, and then %.2f\n", before, after)
	// Output: 4.00, and then 4.83
}

// A bribe with no amount is an error in the script, which suspends only the guard.
func ExampleRun_Isolate() {
	run, events := lane(), make([]folkwork.Event, 10)
	orExit(run.Isolate())
	orExit(run.Tell(1, "bribe"))
	orExit(run.Advance(sim.Minute))
	for _, e := range events[:run.Poll(events)] {
		fmt.Println(e.Type, "in agent", e.Agent)
	}
	fmt.Println("the world goes on to", run.Now())
	// Output:
	// fault in agent 1
	// the world goes on to 1m
}

// A player's save is carried into the next version of a game.
func ExampleResume() {
	versions := fstest.MapFS{
		"1/world.yaml": {Data: []byte("world: {fields: {gold: 5}}")},
		"2/world.yaml": {Data: []byte("world: {fields: {gold: 0, fame: 1}}")},
	}
	first, err := folkwork.LoadFS(versions, "1", folkwork.Settings{})
	orExit(err)
	run := first.Start(1)
	orExit(run.Set(0, "gold", 70))
	var save bytes.Buffer
	orExit(run.Save(&save))

	run, err = folkwork.Resume(&save, folkwork.Patch{FS: versions, Scenario: "2"})
	orExit(err)
	fmt.Println(run.Query("world.gold .. ' gold and ' .. world.fame .. ' fame'"))
	// Output: "70 gold and 1 fame" <nil>
}
