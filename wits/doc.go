// Package wits gives a world's agents tactics: an influence map of what each has seen,
// vigour, a memory of outcomes, and alliances that are made by message.
//
// [Add] joins them to a model, and [Faculty.In] gives one run's [Wits]. Its methods are
// the Lua words of the same names:
//
//   - Influence maps: [Wits.Survey], [Wits.Sightings], [Wits.Influence], [Wits.BestPlace], [Wits.WalkSafely].
//   - Energy and aggression: [Wits.Vigour], [Wits.Tire], [Wits.Pace].
//   - Foreseeing a flight: [Wits.Escapes], [Wits.Exits], [Wits.Evade], [Wits.Intercept].
//   - Learning what works: [Wits.Technique], [Wits.Learn].
//   - Alliances: [Wits.LikelyAllies], [Wits.Propose], [Wits.Accept], [Wits.Refuse], [Wits.Disband].
//   - Roles: [Wits.Assign], [Wits.Surround], [Wits.SplitUp], [Wits.DivideGround], [Wits.TakePost].
//
// An agent's choices rest on its own wit, its own mind, and what it can see or is told.
// All of it is part of snapshots and of the digest. Package tactics has the algorithms,
// over plain data.
//
// Like the kernel, the methods fail the run when a rule is broken: the agent that acts
// must have tactics, and be on the map for whatever concerns places.
package wits
