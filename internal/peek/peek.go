// Package peek lets the viewer and the interpreter read what public types keep to
// themselves, without adding to their API. Such a type embeds a [Door], which only
// this module can [Open].
package peek

// A Door leads to a T.
type Door[T any] struct{ inside T }

// To returns a door to something.
func To[T any](inside T) Door[T] { return Door[T]{inside} }

func (d Door[T]) open() T { return d.inside }

// Open returns what lies behind the door that a value embeds.
func Open[T any](holder interface{ open() T }) T { return holder.open() }
