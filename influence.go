package folkwork

import "image"

// Influence returns what each of some tiles is worth on the influence map of the agent
// with an id, row by row. Prey, allies and ground long unseen count above zero and danger
// below, and an equal at arm's length counts about 1. It is nil unless the agent has
// tactics and is on the map, and the tiles are all on the map. Asking changes nothing.
func (r *Run) Influence(id int64, tiles image.Rectangle) []float64 {
	if w := r.session.Wits(); w != nil {
		return w.InfluenceMap(r.world.Find(id), tiles)
	}
	return nil
}
