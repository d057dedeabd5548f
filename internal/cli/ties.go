package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/belief"
	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/contacts"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/sim"
)

type tiesFlags struct {
	scan, gap, unit   timeFlag
	minRun            int
	rules, start, out string
	groups, truth     []string
	survey            contacts.Survey
	log               contacts.Options
}

func (a *app) tiesCommand() *cobra.Command {
	var f tiesFlags
	cmd := &cobra.Command{
		Use: "ties LOG", Short: "Infer who is what to whom from a log of contacts", Args: cobra.ExactArgs(1),
		Long: "Infer who is what to whom from a log of contacts.\n\nLOG has rows of `t i j` or `start end i j`, sorted by time. A LOG of - is standard input.",
		Example: "  folk ties school.csv.gz --scan 20s --min-run 10 --truth friends.csv\n" +
			"  folk ties phones.csv --scan 5m --rules paper2 --groups coworkers=teams.csv --out layers.graphml",
		RunE: func(_ *cobra.Command, args []string) error {
			if err := f.check(args[0]); err != nil {
				return err
			}
			return a.runTies(args[0], &f)
		},
	}
	flags := cmd.Flags()
	flags.Var(&f.scan, "scan", "the time between scans, such as 20s or 5m (needed unless the rules give it)")
	flags.Var(&f.gap, "gap", "how much later than that a pair's next row may come, within one meeting")
	flags.IntVar(&f.minRun, "min-run", 1, "count a meeting only from its `N`th scan on")
	flags.StringVar(&f.rules, "rules", "", "take rules from a YAML `FILE`, or the built-in "+strings.Join(belief.Presets(), " or "))
	flags.StringVar(&f.start, "start", "", "`WHEN` time 0 is: monday, 'friday 18:00', 2013-06-24, unix or unix+01:00")
	flags.StringArrayVar(&f.groups, "groups", nil, "score against rows of an id and its group, in `[LAYER=]FILE` (repeatable)")
	flags.StringArrayVar(&f.truth, "truth", nil, "score against rows of who named whom, in `[LAYER=]FILE` (repeatable)")
	flags.BoolVar(&f.survey.Mutual, "mutual", false, "with --truth, a tie is true only if each named the other")
	flags.BoolVar(&f.survey.Undirected, "undirected", false, "with --truth, each row is a tie both ways")
	flags.BoolVar(&f.survey.Everyone, "everyone", false, "with --truth, score all who are in the log, not just those who answered")
	flags.StringVar(&f.out, "out", "", "write the layers to a .csv or .graphml `FILE`")
	flags.StringSliceVar(&f.log.Columns, "columns", nil, "the log's `COLUMNS`, such as i,j,t or start,end,-,i,j,attitude")
	flags.Var(&f.unit, "unit", "what 1 means in the log's times, such as 1ms (default 1s)")
	flags.BoolVar(&f.log.Sort, "sort", false, "take rows in any order, by holding them in memory")
	cmd.MarkFlagsMutuallyExclusive("mutual", "undirected")
	return cmd
}

func (f *tiesFlags) check(log string) error {
	const longest = 365 * sim.Day
	switch scan, unit := f.scan.or(1), f.unit.or(1); {
	case !f.scan.set && (f.rules == "" || f.builtIn()):
		return usagef("give --scan, the time between the log's scans, such as --scan 20s")
	case min(scan, unit) <= 0 || max(scan, unit, f.gap.time) > longest:
		return usagef("--scan and --unit must be above 0, and they and --gap at most 365d")
	case f.minRun < 1 || f.minRun > 1e9:
		return usagef("--min-run must be from 1 to 1000000000")
	case f.survey != contacts.Survey{} && f.truth == nil:
		return usagef("--mutual, --undirected and --everyone go with --truth")
	case f.out != "" && f.writer() == nil:
		return usagef("--out must end in .csv or .graphml")
	}
	if _, err := belief.ParseStart(cmp.Or(f.start, "monday")); err != nil {
		return usagef("--start: %v", err)
	}
	if err := contacts.CheckColumns(f.log.Columns); err != nil && f.log.Columns != nil {
		return usagef("--columns: %v", err)
	}
	return f.spare(log)
}

// spare refuses to write over an input.
func (f *tiesFlags) spare(input string) error {
	in, _ := os.Stat(input)
	if out, _ := os.Stat(f.out); os.SameFile(in, out) {
		return usagef("--out would replace the input %s", input)
	}
	return nil
}

func (f *tiesFlags) writer() func(contacts.Network, io.Writer) error {
	switch strings.ToLower(filepath.Ext(f.out)) {
	case ".csv":
		return contacts.Network.WriteCSV
	case ".graphml":
		return contacts.Network.WriteGraphML
	}
	return nil
}

// builtIn reports whether --rules is a bare word that names no file.
func (f *tiesFlags) builtIn() bool {
	_, err := os.Stat(f.rules)
	return err != nil && !strings.ContainsAny(f.rules, `/\.`)
}

func (f *tiesFlags) readRules() (belief.Config, error) {
	switch {
	case f.rules == "":
		return belief.Config{
			Layers:       []belief.LayerConfig{{Name: "contact"}},
			Interactions: []belief.Rule{{Type: "contact"}},
			Updates:      []belief.Type{{Name: "contact", Effects: []belief.Effect{{Layer: "contact", Forward: 1}}}},
		}, nil
	case f.builtIn():
		return belief.Preset(f.rules)
	}
	file, err := openFile(f.rules)
	if err != nil {
		return belief.Config{}, err
	}
	defer file.Close()
	return belief.ReadConfig(f.rules, file)
}

// config returns the rules with the flags applied. Memory that they leave unsaid is
// as large as can be, so that the observer misses nothing.
func (f *tiesFlags) config() (belief.Config, error) {
	c, err := f.readRules()
	if err != nil {
		return c, err
	}
	c.Scan, c.Gap = int64(f.scan.or(sim.Time(c.Scan))), int64(f.gap.or(sim.Time(c.Gap)))
	if c.Scan == 0 {
		return c, usagef("give --scan, or a scan in %s: the time between the log's scans", f.rules)
	} else if len(c.Interactions) == 0 {
		return c, problem.Place{File: f.rules}.Errorf("there are no interactions, so no contact would count")
	}
	for i := range c.Interactions {
		c.Interactions[i].MinScans = max(c.Interactions[i].MinScans, f.minRun)
	}
	m := &c.Memory
	m.Channels, m.Ties = cmp.Or(m.Channels, belief.MaxMemory), cmp.Or(m.Ties, belief.MaxMemory)
	m.Attention = cmp.Or(m.Attention, m.Channels)
	return c, nil
}

// setStart sets the calendar by --start, the log's dates, the rules, or the size of
// the log's times, in that order.
func (a *app) setStart(c *belief.Config, f *tiesFlags, log *contacts.Log) (err error) {
	words, sure := log.Start()
	if f.start == "" && !sure && c.Calendar.Start != 0 {
		return nil
	}
	usesCalendar := slices.ContainsFunc(c.Interactions, func(r belief.Rule) bool { return r.Days != nil || r.Hours != nil })
	if f.start == "" && !sure && usesCalendar && words == "unix" {
		a.warnf("the times are read as Unix time, with hours in UTC; for local hours give an offset, such as --start unix+01:00")
	}
	c.Calendar.Start, err = belief.ParseStart(cmp.Or(f.start, words))
	return err
}

func (a *app) warnf(format string, args ...any) {
	fmt.Fprintln(a.stderr, "warning:", store.Plain(fmt.Sprintf(format, args...)))
}

func (a *app) runTies(path string, f *tiesFlags) error {
	config, err := f.config()
	if err != nil {
		return err
	}
	// Every file is opened first, so that a wrong path does not cost the run.
	controls, err := f.openControls(config.Layers)
	defer controls.close()
	if err != nil {
		return err
	}
	var out *atomicfile.File
	if f.out != "" {
		if out, err = atomicfile.Create(f.out); err != nil {
			return err
		}
		defer out.Discard()
	}
	network, err := a.learnTies(path, f, &config)
	if err != nil {
		return err
	}
	truths, err := controls.read(network.Log, f.survey)
	if err != nil {
		return err
	}
	a.warnOfTies(network, config)
	if out != nil {
		if err := cmp.Or(f.writer()(network, out), a.ctx.Err()); err != nil {
			return err
		} else if err := out.Commit(); err != nil {
			return err
		}
	}
	return a.printTies(path, network, config, truths)
}

func (a *app) learnTies(path string, f *tiesFlags, c *belief.Config) (n contacts.Network, err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = openFile(path); err != nil {
			return n, err
		}
		defer file.Close()
	}
	f.log.Scan, f.log.Unit = c.Scan, int64(f.unit.time)
	if n.Log, err = contacts.Open(path, file, f.log); err != nil {
		return n, err
	} else if err := a.setStart(c, f, n.Log); err != nil {
		return n, err
	}
	rules, err := belief.Compile(*c)
	if err != nil {
		return n, err
	}
	n.Layers, n.Mind = rules.Layers(), rules.NewMind(contacts.Outsider)
	n.Mind.Tally = &belief.Tally{}
	return n, n.Log.Play(a.ctx, n.Mind)
}
