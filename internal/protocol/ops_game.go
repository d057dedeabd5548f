package protocol

import (
	"strings"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/sim"
	"github.com/folkwork/folkwork/terrain"
)

// gameOps are what a game asks of the world that it hosts.
func gameOps() map[string]op {
	return map[string]op{
		"apply":       changes(applyNow),
		"get":         reads(getField),
		"call":        reads(callFunction),
		"get_person":  reads(getPerson),
		"get_beliefs": reads(getBeliefs),
		"find_path":   reads(findPath),
		"poses":       reads(listPoses),
		"numbers":     reads(listNumbers),
		"listen":      always(listen),
		"poll":        reads(poll),
		"input_log":   reads(inputLog),
	}
}

func applyNow(c *Client, args struct {
	To      recipient `json:"to"`
	Message string    `json:"message"`
	Edit    string    `json:"edit"`
	Args    []any     `json:"args"`
}) (any, error) {
	spawned, err := c.run.Apply(folkwork.Input{To: string(args.To), Message: args.Message, Edit: args.Edit, Args: args.Args})
	if spawned == 0 {
		return nil, err
	}
	return object{"agent": spawned}, err
}

func valued(v sim.Value, err error) (any, error) { return object{"value": v}, err }

func getField(c *Client, args struct {
	Agent int64  `json:"agent"`
	Field string `json:"field"`
}) (any, error) {
	return valued(c.run.Get(args.Agent, args.Field))
}

func callFunction(c *Client, args struct {
	Function string `json:"function"`
	Args     []any  `json:"args"`
}) (any, error) {
	return valued(c.run.Call(args.Function, args.Args...))
}

func getPerson(c *Client, args struct {
	Person int64 `json:"person"`
}) (any, error) {
	return valued(c.run.Person(args.Person))
}

func getBeliefs(c *Client, args struct {
	Agent int64  `json:"agent"`
	Layer string `json:"layer"`
}) (any, error) {
	return valued(c.run.Beliefs(args.Agent, args.Layer))
}

func findPath(c *Client, args struct {
	Kind string    `json:"kind"`
	From []float64 `json:"from"`
	To   []float64 `json:"to"`
}) (any, error) {
	if len(args.From) != 2 || len(args.To) != 2 {
		return nil, Errorf(BadRequest, "from and to are each [x, y]")
	}
	way, cost, err := c.run.Path(args.Kind, terrain.Vec{X: args.From[0], Y: args.From[1]}, terrain.Vec{X: args.To[0], Y: args.To[1]})
	points := [][2]float64{}
	for _, p := range way {
		points = append(points, [2]float64{p.X, p.Y})
	}
	return object{"points": points, "cost": cost}, err
}

// everything returns all that a bulk read gives, in the memory of buffer if it fits.
func everything[T any](buffer []T, read func([]T) (int, error)) ([]T, error) {
	buffer = buffer[:cap(buffer)]
	n, err := read(buffer)
	if n > len(buffer) {
		buffer = make([]T, n+n/4)
		n, err = read(buffer)
	}
	return buffer[:n], err
}

func (c *Client) allPoses(kind string) (_ []folkwork.Pose, err error) {
	c.guest.poses, err = everything(c.guest.poses, func(dst []folkwork.Pose) (int, error) { return c.run.Poses(dst, kind) })
	return c.guest.poses, err
}

func (c *Client) allNumbers(kind, field string) (_ []float64, err error) {
	c.guest.numbers, err = everything(c.guest.numbers, func(dst []float64) (int, error) { return c.run.Numbers(dst, kind, field) })
	return c.guest.numbers, err
}

func listPoses(c *Client, args struct {
	Kind string `json:"kind"`
}) (any, error) {
	type spelledPose struct {
		ID       uint32  `json:"id"`
		Kind     string  `json:"kind"`
		Action   string  `json:"action"`
		Stage    string  `json:"stage"`
		X        figure  `json:"x"`
		Y        figure  `json:"y"`
		FaceX    float32 `json:"face_x"`
		FaceY    float32 `json:"face_y"`
		Progress float32 `json:"progress"`
		Frame    int32   `json:"frame"`
	}
	poses, err := c.allPoses(args.Kind)
	list, names := make([]spelledPose, len(poses)), c.run.Names()
	for i, p := range poses {
		list[i] = spelledPose{p.ID, names[p.Kind], names[p.Action], names[p.Stage], figure(p.X), figure(p.Y), p.FaceX, p.FaceY, p.Progress, p.Frame}
	}
	return object{"time": moment(c.run.Now()), "poses": list}, err
}

func listNumbers(c *Client, args struct {
	Kind  string `json:"kind"`
	Field string `json:"field"`
}) (any, error) {
	numbers, err := c.allNumbers(args.Kind, args.Field)
	list := make([]figure, len(numbers))
	for i, x := range numbers {
		list[i] = figure(x)
	}
	return object{"numbers": list}, err
}

func inputLog(c *Client, _ none) (any, error) {
	var log strings.Builder
	err := c.run.WriteInputs(&log)
	return object{"log": log.String()}, err
}
