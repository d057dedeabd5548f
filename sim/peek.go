package sim

import (
	"github.com/folkwork/folkwork/internal/peek"
	"github.com/folkwork/folkwork/internal/row"
)

// Behind these doors, compiled scripts find a world's rows and a field's column in them.
// A column is filled in once the model has made a world.
type (
	rowsDoor   = peek.Door[*row.Table]
	columnDoor = peek.Door[*row.Column]
)
