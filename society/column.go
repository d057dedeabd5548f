package society

// A Column is one trait, looked up once so that reading it is cheap. It serves
// any society of the configuration that gave it.
type Column struct {
	Name string
	// Numeric says that the trait is read with [Society.Number], and not with
	// [Society.Text].
	Numeric bool

	trait int
}

// Columns returns the traits that queries can test, the user's attributes last.
func (c *Config) Columns() []Column {
	columns := make([]Column, len(c.spec.Traits))
	for i, t := range c.spec.Traits {
		columns[i] = Column{t.Name, t.Numeric, i}
	}
	return columns
}

// Number returns a numeric trait of a person, or 0 for an unknown ID.
func (s *Society) Number(id ID, c Column) float64 {
	if p := s.known(id); p != nil {
		return s.trait(p, c.trait).Number
	}
	return 0
}

// Text returns any other trait of a person, or "" for an unknown ID.
func (s *Society) Text(id ID, c Column) string {
	if p := s.known(id); p != nil {
		return s.trait(p, c.trait).Text
	}
	return ""
}
