//go:build long

package society

const (
	propertySeeds = 100
	modernPeople  = 100_000
	genesisSeeds  = 100
)
