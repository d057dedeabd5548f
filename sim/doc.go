// Package sim is Folkwork's kernel: agents that act in stages of random length
// and send each other messages, on one clock.
//
// Describe a [Model] once, then make any number of worlds from it:
//
//   - What exists: [Model.Kind], [Kind.Number], [Kind.Ref], [Kind.Field], [Value].
//   - What it does: [Kind.Action], [Kind.On], [Kind.Planner], [Model.Lockstep].
//   - In a callback: [World.Spawn], [Agent.Send], [Agent.After], [Agent.Start],
//     [Agent.Interrupt], [Agent.Suspend], [Agent.Random].
//   - Finding agents: [World.Agents], [World.Count], [World.Matching], [World.Find].
//   - In a step of a sequence: [Agent.Await], [Agent.Call], [Agent.Jump].
//   - Running: [New], [World.Run], [World.Advance], [World.Do], [World.Reset].
//   - Watching: [World.Observe], [Timeline], [World.Digest].
//   - Keeping: [World.Snapshot], [Restore].
//   - Adding state of your own: [Model.AddPart].
//
// A world is used by one goroutine at a time; worlds of one model are
// independent. Callbacks must keep lasting state in fields, so that a snapshot
// holds all of it.
//
// A callback that breaks a rule, such as reading a removed agent's field, panics
// with an error. The world catches it, and Run, Advance or Do returns it as an
// [*Error].
package sim
