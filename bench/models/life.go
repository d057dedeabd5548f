package models

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing/fstest"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
)

// Generation is how many microseconds one of Life's generations lasts.
const Generation = 100_000

const lifeModel = `[top]
components : life

[life]
type : cell
dim : (%[1]d,%[1]d)
delay : transport
defaultDelayTime : 100
border : wrapped
neighbors : life(-1,-1) life(-1,0) life(-1,1) life(0,-1) life(0,0) life(0,1) life(1,-1) life(1,0) life(1,1)
initialValue : 0
localTransition : conway
%[2]s

[conway]
rule : 1 100 { (0,0) = 1 and (trueCount = 3 or trueCount = 4) }
rule : 1 100 { (0,0) = 0 and trueCount = 3 }
rule : 0 100 { t }
`

// A Soup is the start of a game of Life, on a square that wraps.
type Soup struct {
	Side  int
	Alive []uint8 // 1 or 0 for each cell
	Model []byte  // the same, with the rules, as a CD++ model
}

// NewSoup returns a square in which three cells in ten are alive.
func NewSoup(side int) Soup {
	r, alive := rand.New(rand.NewPCG(1, 2)), make([]uint8, side*side)
	for i := range alive {
		if r.Float64() < 0.3 {
			alive[i] = 1
		}
	}
	return SoupOf(side, alive)
}

// SoupOf returns a square in which the given cells are alive.
func SoupOf(side int, alive []uint8) Soup {
	var rows strings.Builder
	for i, v := range alive {
		if i%side == 0 {
			fmt.Fprintf(&rows, "\ninitialRowValue : %d ", i/side)
		}
		rows.WriteByte('0' + v)
	}
	return Soup{side, alive, fmt.Appendf(nil, lifeModel, side, rows.String())}
}

// Start reads the model, and starts a run of it.
func (s Soup) Start() (*cells.Run, error) {
	model, _, err := cdpp.Load(fstest.MapFS{"life.ma": {Data: s.Model}}, "life.ma", cdpp.Options{})
	if err != nil {
		return nil, err
	}
	return model.Start(1), nil
}
