package protocol

import (
	"github.com/folkwork/folkwork/internal/pedigree"
	"github.com/folkwork/folkwork/society"
)

// aboutPerson is a request that names a person of the society, living or not.
type aboutPerson struct {
	Person society.ID `json:"person"`
}

func (l live) societyWith(id society.ID) (*society.Society, error) {
	people := l.society()
	if people == nil {
		return nil, Errorf(Invalid, "there is no society")
	} else if !people.Known(id) {
		return nil, Errorf(Invalid, "there is no person %d", id)
	}
	return people, nil
}

func tellLife(c *Client, args aboutPerson) (any, error) {
	people, err := c.societyWith(args.Person)
	if err != nil {
		return nil, err
	}
	type relation struct {
		society.Tie
		Name string `json:"name"`
		Met  string `json:"met,omitempty"`
	}
	ties := []relation{}
	for _, t := range people.Ties(args.Person) {
		other, _ := people.Person(t.Other)
		ties = append(ties, relation{t, other.Name, people.Place(t.Origin).Name})
	}
	p, _ := people.Person(args.Person)
	answer := object{"person": p, "story": people.Story(p.ID), "ties": ties}
	if agent := c.agentOf(p.ID); agent != 0 {
		answer["agent"] = agent
	}
	return answer, nil
}

func drawFamily(c *Client, args aboutPerson) (any, error) {
	people, err := c.societyWith(args.Person)
	if err != nil {
		return nil, err
	}
	tree, err := pedigree.Of(people, args.Person)
	var boxes []object
	for _, b := range tree.Boxes {
		boxes = append(boxes, object{
			"person": b.ID, "name": b.Name, "sex": b.Sex, "living": b.Living, "years": b.Years(), "career": b.Career,
			"x": b.X, "y": b.Y,
		})
	}
	return object{"box": [2]int{pedigree.BoxWidth, pedigree.BoxHeight}, "boxes": boxes, "lines": append([]pedigree.Line{}, tree.Lines...)}, err
}
