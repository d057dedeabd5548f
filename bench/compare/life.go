//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/folkwork/folkwork/bench/models"
	"github.com/folkwork/folkwork/cells"
)

const (
	lifeSide    = 300
	generations = 100
)

// playLife reads a model and runs it. Its outcome is how many cells are left alive.
func playLife(soup models.Soup, workers int) (result, error) {
	run, err := soup.Start()
	if err != nil {
		return result{}, err
	}
	run.SetWorkers(workers)
	err = run.Advance(generations * models.Generation)
	alive := 0.0
	for cell := range soup.Alive {
		alive += run.Grid(0).Get(cell, 0)
	}
	return result{Measures: models.Outcomes{"alive": alive}}, err
}

func lifeMatch(soup models.Soup, peer *side, asFast float64) *match {
	ours := &side{name: "from `.ma`", target: target{asFast: asFast}}
	ours.run = timed(func(uint64) (result, error) { return playLife(soup, 1) })
	return &match{title: fmt.Sprintf("Life, %d × %[1]d", soup.Side), ours: []*side{ours}, beside: peer}
}

func (l *lab) lifeInCadmium() (*match, error) {
	soup := models.NewSoup(lifeSide)
	m := lifeMatch(soup, &side{name: "Cadmium", quoted: 24.8}, 100)
	if l.cadmium == "" {
		return m, nil
	}
	m.beside.run = func(uint64) (result, error) {
		done, err := l.execute(l.cadmium, "life.json", strconv.Itoa(generations))
		if err != nil {
			return result{}, err
		}
		alive, err := strconv.ParseFloat(string(bytes.TrimSpace(done.output)), 64)
		return result{Seconds: done.cpu, Measures: models.Outcomes{"alive": alive}}, err
	}
	return m, l.write("life.json", cadmiumScenario(soup))
}

func cadmiumScenario(soup models.Soup) []byte {
	var living [][2]int
	for cell, alive := range soup.Alive {
		if alive == 1 {
			living = append(living, [2]int{cell / soup.Side, cell % soup.Side})
		}
	}
	places, _ := json.Marshal(living) // numbers cannot fail
	offsets, _ := json.Marshal(cells.Moore(2, 1))
	return fmt.Appendf(nil, `{"scenario": {"shape": [%d, %[1]d], "wrapped": true}, "cells": {
  "default": {"delay": "transport", "state": {"alive": 0}, "neighborhood": [{"type": "relative", "vicinity": 1, "neighbors": %s}]},
  "living": {"state": {"alive": 1}, "cell_map": %s}}}`, soup.Side, offsets, places)
}

// lifeInCDPP checks outcomes on a small space. They can be read only from a log, and to
// write one would slow the run that is timed.
func (l *lab) lifeInCDPP() (*match, error) {
	soup := models.NewSoup(lifeSide)
	m := lifeMatch(soup, &side{name: "CD++", quoted: 135}, 500)
	if l.cdpp == "" {
		return m, nil
	}
	small := models.NewSoup(30)
	trial := lifeMatch(small, &side{name: "CD++", run: func(uint64) (result, error) {
		if _, err := l.runCDPP(small, "-llife.log", "-LY"); err != nil {
			return result{}, err
		}
		log, err := os.ReadFile(filepath.Join(l.scratch, "life.log01"))
		return result{Measures: models.Outcomes{"alive": aliveInLog(log)}}, err
	}}, 0)
	m.beside.unchecked = true
	m.beside.run = func(uint64) (result, error) { return l.runCDPP(soup) }
	return m, trial.measure(pace{rounds: 1})
}

func (l *lab) runCDPP(soup models.Soup, flags ...string) (result, error) {
	if err := l.write("life.ma", soup.Model); err != nil {
		return result{}, err
	}
	done, err := l.execute(l.cdpp, append(flags, "-mlife.ma", "-t"+cells.FormatTime(generations*models.Generation))...)
	if err == nil && !bytes.Contains(done.output, []byte("Simulation ended")) {
		err = fmt.Errorf("it stopped early:\n%s", done.output) // most of its errors exit with 0
	}
	if version := regexp.MustCompile(`Version (\S+)`).FindSubmatch(done.output); version != nil {
		l.met("CD++ " + string(version[1]))
	}
	return result{Seconds: done.cpu}, err
}

// aliveInLog counts the cells whose last output was 1.
func aliveInLog(log []byte) (alive float64) {
	last := map[string]float64{}
	for _, output := range regexp.MustCompile(`life(\(\d+,\d+\)).* / out / +([01])\.`).FindAllSubmatch(log, -1) {
		cell, value := string(output[1]), float64(output[2][0]-'0')
		alive += value - last[cell]
		last[cell] = value
	}
	return alive
}

// cellWorkers compares two workers with one, by the clock. Reading the model is included.
func (l *lab) cellWorkers() (*match, error) {
	soup := models.NewSoup(1000)
	on := func(name string, workers int) *side {
		return &side{name: name, target: target{asFast: 1.7}, run: func(uint64) (result, error) {
			start := time.Now()
			r, err := playLife(soup, workers)
			r.Seconds = time.Since(start).Seconds()
			return r, err
		}}
	}
	return &match{title: "Life, 1,000 × 1,000", ours: []*side{on("on two workers", 2)}, beside: on("one worker", 1)}, nil
}
