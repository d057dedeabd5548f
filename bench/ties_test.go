//go:build unix

package bench

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"testing"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/contacts"
)

const logRows = 2_000_000

// contactLog has one meeting going on for every ten people. Each lasts five scans on
// average, and is between people whose ids are within 30.
func contactLog(people int) []byte {
	s := chance.New(1)
	meetings := make([][2]int, people/10)
	var log []byte
	for row := range logRows {
		scan, pair := row/len(meetings), &meetings[row%len(meetings)]
		if scan == 0 || s.Chance(0.2) {
			pair[0] = s.IntN(people)
			pair[1] = (pair[0] + 1 + s.IntN(30)) % people
		}
		log = fmt.Appendln(log, 1385982020+20*scan, pair[0], pair[1])
	}
	return log
}

func presetRules(b *testing.B, name string, memory belief.Memory) *belief.Rules {
	config, err := belief.Preset(name)
	if err != nil {
		b.Fatal(err)
	}
	config.Scan, config.Memory = 20*belief.Second, memory
	rules, err := belief.Compile(config)
	if err != nil {
		b.Fatal(err)
	}
	return rules
}

// This is what folk ties does, from the bytes of a log to the finished network.
func BenchmarkTies(b *testing.B) {
	for _, people := range []int{300, 10_000} {
		plain := contactLog(people)
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		if _, err := w.Write(plain); err != nil || w.Close() != nil {
			b.Fatal("cannot pack the log")
		}
		for _, c := range []struct {
			rules, form string
			log         []byte
		}{{"paper1", "text", plain}, {"paper1", "gzip", packed.Bytes()}, {"paper2", "text", plain}} {
			b.Run(fmt.Sprintf("%d/%s/%s", people, c.rules, c.form), func(b *testing.B) {
				rules := presetRules(b, c.rules, belief.Memory{Attention: belief.MaxMemory, Channels: belief.MaxMemory, Ties: belief.MaxMemory})
				before, _ := processUsage(b)
				for b.Loop() {
					log, err := contacts.Open("log", bytes.NewReader(c.log), contacts.Options{Scan: 20 * belief.Second})
					if err != nil {
						b.Fatal(err)
					}
					if err := log.Play(b.Context(), rules.NewMind(contacts.Outsider)); err != nil || log.Rows != logRows {
						b.Fatal(log.Rows, err)
					}
				}
				after, _ := processUsage(b)
				b.ReportMetric(float64(b.N)*logRows/(after-before).Seconds(), "rows/cpu-s")
			})
		}
	}
}

// One scan by a mind of the default size, whose view changes by a fifth each time.
func BenchmarkObserve(b *testing.B) {
	for _, pairs := range []int{8, 200} {
		b.Run(fmt.Sprint(pairs), func(b *testing.B) {
			mind, s := presetRules(b, "paper1", belief.Memory{}).NewMind(0), chance.New(1)
			view := make([]belief.Contact, pairs)
			for now := int64(0); b.Loop(); now += 20 * belief.Second {
				for i := range view {
					if now == 0 || s.Chance(0.2) {
						view[i] = belief.Contact{A: belief.Person(s.IntN(100)), B: belief.Person(100 + s.IntN(100))}
					}
				}
				if err := mind.Observe(now, view); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
