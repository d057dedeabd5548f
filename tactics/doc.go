// Package tactics decides where agents go, how fast, and with whom.
//
//   - What places are worth: [Influence], [Seen], [Mesh.Best], [Mesh.SafePath].
//   - Fuzzy rules, and speed from energy and aggression: [Rules], [PaceRules], [Stamina].
//   - Foreseeing a flight: [Mesh.Foresee], [Tree.Escapes], [Tree.Exits], [Intercept].
//   - Sharing out roles: [Tree.Surround], [Mesh.Divide], [Match].
//   - Learning what works, and who helps: [Record], [Regards].
//
// Reactive agents live on a grid. Each kind weighs the layers of the land, such as
// heat and wetness, into a discomfort, and may blend that with a desire that
// spreads from goals. [Land.React] moves a whole crowd by one step.
//
// Everything here is a function of plain data that the caller owns. Package wits gives it
// to the agents of a world.
package tactics
