//go:build !long

package society

// How much the plain tests do. The long build tag raises each.
const (
	propertySeeds = 3
	modernPeople  = 20_000
	genesisSeeds  = 10
)
