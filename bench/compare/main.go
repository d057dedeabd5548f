//go:build unix

// Compare times Folkwork beside its peers, and prints the table of docs/performance.md.
// Run it in bench/:
//
//	go run ./compare [-rows REGEXP] [-rounds N] [-mason PROGRAM] ...
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"time"
)

func main() {
	if err := compare(os.Args[1:], os.Stdout, os.Stderr); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

// compare prints each row as soon as it is measured. A row that fails does not stop the rest.
func compare(args []string, stdout, stderr io.Writer) error {
	l := &lab{stderr: stderr}
	flags := flag.NewFlagSet("compare", flag.ContinueOnError)
	flags.SetOutput(stderr)
	pattern := flags.String("rows", "", "measure only the rows whose names match this `regexp`")
	list := flags.Bool("list", false, "print the rows' names, and measure nothing")
	var p pace
	flags.IntVar(&p.rounds, "rounds", 5, "how many turns each side takes")
	flags.DurationVar(&p.turn, "turn", 200*time.Millisecond, "a side repeats its work until a turn has lasted this long")
	flags.DurationVar(&p.limit, "limit", 50*time.Second, "a row starts no more rounds after this long")
	flags.StringVar(&l.maps, "maps", "../../shared/data/movingai", "the `folder` of gzipped Moving AI maps and scenarios")
	flags.StringVar(&l.warthog, "warthog", "", "the warthog-jps `program`")
	flags.StringVar(&l.cdpp, "cdpp", "", "the cd++ `program`, version 3")
	flags.StringVar(&l.cadmium, "cadmium", "", "a `program` that runs Life in Cadmium; see docs/performance.md")
	flags.StringVar(&l.mason, "mason", "", "a `program` that runs Schelling and Flocking in MASON; see docs/performance.md")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 || p.rounds < 1 {
		return errors.New("it takes only flags, and at least one round; see -help")
	}
	rows, err := choose(l.rows(), *pattern)
	if err != nil {
		return err
	}
	if *list {
		for _, r := range rows {
			fmt.Fprintln(stdout, r.name)
		}
		return nil
	}
	if err := l.open(); err != nil {
		return err
	}
	defer l.close()

	fmt.Fprint(stdout, tableHead)
	var failures []error
	for _, r := range rows {
		m, err := r.prepare()
		if err == nil {
			err = m.measure(p)
		}
		if err = errors.Join(err, l.stopServers()); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", r.name, err))
		} else {
			m.print(stdout)
		}
	}
	fmt.Fprintf(stdout, "\n%s\n", l.describe())
	return errors.Join(failures...)
}

func choose(rows []row, pattern string) ([]row, error) {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	if rows = slices.DeleteFunc(rows, func(r row) bool { return !wanted.MatchString(r.name) }); len(rows) == 0 {
		return nil, fmt.Errorf("no row matches %q; -list prints their names", pattern)
	}
	return rows, nil
}
