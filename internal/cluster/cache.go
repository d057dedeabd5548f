package cluster

import (
	"slices"
	"sync"
)

// A cache keeps the few values that were asked for last. It is safe for concurrent use.
type cache[V any] struct {
	mu      sync.Mutex
	entries []*entry[V] // the latest first
}

type entry[V any] struct {
	key   string
	mu    sync.Mutex
	value V
	made  bool
}

// get returns the value of a key. One caller at a time tries to build it, until one succeeds.
func (c *cache[V]) get(key string, build func() (V, error)) (_ V, err error) {
	e := c.entryOf(key)
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.made {
		e.value, err = build()
		e.made = err == nil
	}
	return e.value, err
}

func (c *cache[V]) entryOf(key string) *entry[V] {
	const capacity = 4
	c.mu.Lock()
	defer c.mu.Unlock()
	found := &entry[V]{key: key}
	if i := slices.IndexFunc(c.entries, func(e *entry[V]) bool { return e.key == key }); i >= 0 {
		found = c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	c.entries = slices.Insert(c.entries[:min(len(c.entries), capacity-1)], 0, found)
	return found
}
