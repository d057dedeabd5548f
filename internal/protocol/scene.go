package protocol

import (
	"math"
	"path"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/sim"
)

// viewOps are what it takes to show a world and to play it.
func viewOps() map[string]op {
	return map[string]op{
		"scene":  reads(describeScene),
		"frame":  reads(nextFrame),
		"art":    reads(describeArt),
		"image":  reads(readImage),
		"mesh":   reads(listMesh),
		"series": reads(watched(listSeries)),
		"panel":  reads(watched(fillPanel)),
		"offers": reads(listOffers),
		"act":    changes(act),
		"reload": reads(reload),
	}
}

// watched charges an op that a client asks again and again to the session's ration for that.
func watched[T any](answer func(*Client, T) (any, error)) func(*Client, T) (any, error) {
	return func(c *Client, args T) (any, error) {
		defer c.charge(c.effort())
		return answer(c, args)
	}
}

// A scene is all about a world that stays the same until its epoch changes.
type scene struct {
	Epoch  int            `json:"epoch"`
	Name   string         `json:"name"`
	About  string         `json:"about"`
	Until  figure         `json:"until"`
	Speed  float64        `json:"speed"`
	Params []spelledParam `json:"params"`
	// Measures are the scenario's own, of which a study can be made.
	Measures []string       `json:"measures"`
	Kinds    []spelledKind  `json:"kinds"`
	Map      *spelledMap    `json:"map"`
	Inputs   []spelledInput `json:"inputs"`
	Tables   []spelledTable `json:"tables"`
	Field    int            `json:"field"`
	Studies  bool           `json:"studies"`
	// Notes tell how the world was carried over to edited files, if it was.
	Notes []string `json:"notes"`
}

type spelledParam struct {
	Name    string   `json:"name"`
	Type    string   `json:"type"`
	About   string   `json:"about"`
	Default any      `json:"default"`
	Value   any      `json:"value"`
	Min     figure   `json:"min"`
	Max     figure   `json:"max"`
	Choices []string `json:"choices"`
}

type spelledKind struct {
	Name   string  `json:"name"`
	Shape  string  `json:"shape"`
	Size   float64 `json:"size"`
	Object bool    `json:"object"`
	// Poses are by the names of actions.
	Poses  map[string]string `json:"poses"`
	Sprite *spelledSprite    `json:"sprite"`
	// AnyAngle says that it has a mesh.
	AnyAngle bool `json:"any_angle"`
	// Varies says that its agents are coloured by a value.
	Varies bool `json:"varies"`
	spelledColouring
}

type spelledSprite struct {
	Image  string `json:"image"`
	Frames int    `json:"frames"`
}

type spelledColouring struct {
	Colour   string      `json:"colour"`
	Ramp     []string    `json:"ramp"`
	Swatches [][2]string `json:"swatches"` // a value, and its colour
}

func spellColouring(c scenario.Colouring) spelledColouring {
	spelled := spelledColouring{c.Colour, append([]string{}, c.Ramp...), [][2]string{}}
	for _, s := range c.Swatches {
		spelled.Swatches = append(spelled.Swatches, [2]string{s.Value, s.Colour})
	}
	return spelled
}

func spellParam(p folkwork.Param) spelledParam {
	plain := func(v any) any {
		if x, isNumber := v.(float64); isNumber {
			return figure(x)
		}
		return v
	}
	return spelledParam{p.Name, p.Type, p.About, plain(p.Default), plain(p.Value), figure(p.Min), figure(p.Max), p.Choices}
}

// each returns what f makes of each item. It is never nil, so JSON has a list.
func each[T, U any](items []T, f func(T) U) []U {
	made := make([]U, len(items))
	for i, item := range items {
		made[i] = f(item)
	}
	return made
}

// speed returns the scenario's own, or else one that shows all of it in two minutes.
func (l live) speed() float64 {
	if view := l.built.View; view.Speed > 0 {
		return view.Speed
	} else if l.built.Until == sim.Forever {
		return 1
	}
	return max(math.Round(l.built.Until.Seconds()/120), 1)
}

func describeScene(c *Client, _ none) (any, error) {
	sc, view := c.run.Scenario(), &c.built.View
	return scene{
		Epoch: c.epoch, Name: sc.Name(), About: sc.About(), Until: moment(sc.Until()), Speed: c.speed(),
		Params: each(sc.Params(), spellParam), Measures: sc.Measures(),
		Kinds: each(c.built.Model.Kinds(), c.spellKind), Map: c.spellMap(),
		Inputs: each(view.Inputs, spellInput), Tables: each(view.Tables, spellTable),
		Field: view.Field.Runs, Studies: c.options.Workers > 0, Notes: append([]string{}, c.edits.notes...),
	}, nil
}

func (l live) spellKind(k *sim.Kind) spelledKind {
	view := l.built.View.Kinds[k.Index()]
	spelled := spelledKind{Name: k.Name(), Shape: view.Shape, Size: view.Size, Poses: view.Poses, spelledColouring: spellColouring(view.Colouring)}
	spelled.Varies = view.Colouring.By != nil
	if l.place != nil {
		body := l.place.Body(k)
		if spelled.Object, spelled.AnyAngle = body.Object, body.AnyAngle; body.Sprite.Image != "" {
			spelled.Sprite = &spelledSprite{path.Clean(body.Sprite.Image), max(body.Sprite.Frames, 1)}
		}
	}
	return spelled
}
