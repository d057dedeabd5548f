package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
	"golang.org/x/text/unicode/norm"

	"github.com/folkwork/folkwork/chance"
	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/census"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/society"
)

type societyFlags struct {
	people, years, workers int
	seed                   seedFlag
	set                    pairsFlag
	model                  string

	add, addCouple, kill, expand []string

	person, find, relation string
	shares                 []string
	groups                 bool

	out          []string
	report, tree string
}

func (a *app) societyCommand() *cobra.Command {
	var f societyFlags
	cmd := &cobra.Command{
		Use: "society [CONFIG]", Short: "Generate people with families, histories and friends", Args: cobra.MaximumNArgs(1),
		Long: "Generate people with families, histories and friends.\n\n" +
			"CONFIG is a YAML file, a saved society, or a preset: modern (the default), medieval or thesis.\n" +
			"WHO is an id, a name, or \"random\". Changes come first, then --years, then questions and files.",
		Example: "  folk society --people 100000 --out town.society --report town.html\n" +
			"  folk society medieval --person random --tree family.svg\n" +
			"  folk society town.society --years 10 --out town.db\n" +
			"  folk society medieval --person 700 --relation friend --find 'career = smith'",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(cmd); err != nil {
				return err
			}
			s, err := a.openSociety(cmd, append(args, society.Presets()[0])[0], &f)
			if err != nil {
				return err
			}
			return a.runSociety(cmd, s, &f)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.IntVar(&f.people, "people", 0, "make a living population of `N`")
	flags.StringVar(&f.model, "model", "", "found it by this `model`: monadic, dyadic, mixed, genesis or ego")
	flags.Var(&f.set, "set", "override a setting, such as friends.rho=0.5 (repeatable)")
	addSeed(cmd, &f.seed)
	flags.IntVar(&f.workers, "workers", 0, "run on `N` cores (default all); the results are the same")
	flags.StringArrayVar(&f.add, "add", nil, "add a person with these `TRAITS`, such as 'name=Ann Lee, age=30' (repeatable)")
	flags.StringArrayVar(&f.addCouple, "add-couple", nil, "add a married couple, as `'TRAITS + TRAITS'` (repeatable)")
	flags.StringArrayVar(&f.kill, "kill", nil, "end the life of `WHO` (repeatable)")
	flags.StringArrayVar(&f.expand, "expand", nil, "in the ego model, make the people around `WHO` (repeatable)")
	flags.IntVar(&f.years, "years", 0, "simulate `Y` more years")
	flags.StringVar(&f.person, "person", "", "tell the life story of `WHO`")
	flags.StringVar(&f.find, "find", "", "list who matches a `QUERY`, such as 'career = smith, age > 30'")
	flags.StringVar(&f.relation, "relation", "", "search only that person's ties of this `kind`: friend, family, child, anyone...")
	flags.StringArrayVar(&f.shares, "shares", nil, "show how the living divide by a `TRAIT` (repeatable)")
	flags.BoolVar(&f.groups, "groups", false, "show the tree of schools, workplaces, temples, clubs and neighbourhoods")
	flags.StringArrayVar(&f.out, "out", nil, "save to `FILE`, or export if it ends in .db, .csv, .json or .graphml (repeatable)")
	flags.StringVar(&f.report, "report", "", "chart the society beside its targets in `FILE.html`")
	flags.StringVar(&f.tree, "tree", "", "draw that person's family in `FILE.svg`")
	return cmd
}

func (f *societyFlags) check(cmd *cobra.Command) error {
	switch {
	case cmd.Flags().Changed("people") && f.people < 1:
		return usagef("--people must be at least 1")
	case f.years < 0:
		return usagef("--years cannot be negative")
	case f.workers < 0 || f.workers > 4096:
		return usagef("--workers must be from 1 to 4096")
	case f.person == "" && (f.tree != "" || f.relation != ""):
		return usagef("--tree and --relation need --person")
	case f.tree != "" && !strings.HasSuffix(strings.ToLower(f.tree), ".svg"):
		return usagef("--tree writes SVG, so the name must end in .svg")
	}
	for _, path := range f.out {
		if err := census.CheckPath(path); err != nil {
			return usageError{err}
		}
	}
	// A mistyped folder should not come to light after a long run.
	for _, path := range append([]string{f.report, f.tree}, f.out...) {
		if info, err := os.Stat(path); path != "" && (err != nil || info.IsDir()) {
			file, err := atomicfile.Create(path)
			if err != nil {
				return err
			}
			file.Discard()
		}
	}
	return nil
}

// openSociety loads a saved society, or generates one from a file or a preset.
func (a *app) openSociety(cmd *cobra.Command, name string, f *societyFlags) (*society.Society, error) {
	var settings []string
	for _, pair := range f.set {
		settings = append(settings, pair.name+"="+pair.value)
	}
	if f.model != "" {
		settings = append(settings, "model="+f.model)
	}
	if f.people > 0 {
		settings = append(settings, fmt.Sprint("people=", f.people))
	}
	var config *society.Config
	info, err := os.Stat(name)
	switch isFile := err == nil && !info.IsDir(); {
	case !isFile && slices.Contains(society.Presets(), name):
		config, err = society.Preset(name, settings...)
	case !isFile && !strings.ContainsAny(name, `/\.`):
		return nil, fmt.Errorf("there is no file or preset %q%s", name, problem.Hint(name, society.Presets()))
	default:
		if s, err := a.loadSociety(name); err == nil && (settings != nil || cmd.Flags().Changed("seed")) {
			return nil, usagef("%s is already generated, so --people, --model, --set and --seed do not apply", name)
		} else if !errors.Is(err, society.ErrNotSaved) {
			return s, err
		}
		config, err = readWithNeighbours(name, a.beside, func(fsys fs.FS, name string) (*society.Config, error) {
			return society.ReadConfig(fsys, name, settings...)
		})
	}
	if err != nil {
		return nil, err
	}
	progress, done := a.progress("districts")
	defer done()
	return society.Generate(a.ctx, config, society.Options{Seed: uint64(f.seed), Workers: f.workers, Progress: progress})
}

func (a *app) loadSociety(path string) (*society.Society, error) {
	file, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	s, err := society.Load(a.limits.Reader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// progress returns a way to show a bar, on a terminal and for work of several
// steps, and a way to clear it.
func (a *app) progress(unit string) (show func(done, total int), end func()) {
	terminal, ok := a.stderr.(*os.File)
	if !ok || !term.IsTerminal(int(terminal.Fd())) {
		return func(int, int) {}, func() {}
	}
	bars := mpb.New(mpb.WithOutput(terminal), mpb.WithWidth(40))
	var bar *mpb.Bar
	return func(done, total int) {
			if bar == nil && total > 4 {
				bar = bars.AddBar(int64(total), mpb.BarRemoveOnComplete(), mpb.PrependDecorators(decor.CountersNoUnit("%d of %d "+unit)))
			}
			if bar != nil {
				bar.SetCurrent(int64(done))
			}
		}, func() {
			if bar != nil {
				bar.Abort(true)
			}
			bars.Wait()
		}
}

func (a *app) runSociety(cmd *cobra.Command, s *society.Society, f *societyFlags) error {
	who := chooser{s, chance.New(uint64(f.seed)).Named("who")}
	var result societyResult
	if err := result.change(&who, f); err != nil {
		return err
	}
	if err := a.advanceSociety(s, f.years); err != nil {
		return err
	}
	if err := result.ask(&who, f, cmd.Flags().Changed("find")); err != nil {
		return err
	}
	// Measuring a large network takes seconds, so a plain question goes without.
	if a.json || f.report != "" || !result.asked() {
		var digesting sync.WaitGroup
		digesting.Go(func() { result.Digest = s.Digest() })
		if f.workers == 1 {
			digesting.Wait()
		}
		result.Summary = new(s.Summary())
		digesting.Wait()
	}
	for _, path := range f.out {
		written, err := census.Write(a.ctx, path, s)
		if err != nil {
			return err
		}
		result.Files = append(result.Files, written...)
	}
	for _, picture := range []struct {
		path  string
		write func(io.Writer) error
	}{
		{f.report, func(w io.Writer) error { return census.WriteReport(w, *result.Summary) }},
		{f.tree, func(w io.Writer) error { return census.WriteTree(w, s, result.Person.ID) }},
	} {
		if picture.path == "" {
			continue
		} else if err := atomicfile.Write(picture.path, picture.write); err != nil {
			return err
		}
		result.Files = append(result.Files, picture.path)
	}
	return a.print(result, func(w io.Writer) { result.print(w, s) })
}

func (a *app) advanceSociety(s *society.Society, years int) error {
	progress, done := a.progress("years")
	defer done()
	for year := range years {
		if err := s.Advance(a.ctx, 1); err != nil {
			return err
		}
		progress(year+1, years)
	}
	return nil
}

// A chooser finds the person whom a flag means.
type chooser struct {
	*society.Society
	random chance.Stream
}

func (c *chooser) choose(who string) (society.ID, error) {
	if n, err := strconv.ParseInt(who, 10, 32); err == nil {
		if _, known := c.Person(society.ID(n)); !known {
			return 0, fmt.Errorf("nobody has the id %d", n)
		}
		return society.ID(n), nil
	}
	if who == "random" && c.Len() > 0 {
		return slices.Collect(c.Living())[c.random.IntN(c.Len())], nil
	}
	who = norm.NFC.String(who)
	// The living come first, and among them the user's own characters.
	var names []string
	for _, ids := range []iter.Seq[society.ID]{c.Living(), c.All()} {
		for id := range ids {
			name, _ := c.Trait(id, "name")
			if strings.EqualFold(name.(string), who) {
				return id, nil
			} else if len(names) < 20_000 {
				names = append(names, name.(string))
			}
		}
	}
	// Someone who was given a name of one word has been drawn a family name too.
	if called, err := c.Find("given_name = " + who); err == nil && len(called) == 1 {
		return called[0], nil
	} else if len(called) > 1 {
		return 0, fmt.Errorf("%d people are called %s; give a full name or an id, which --find 'given_name = %[2]s' lists", len(called), who)
	}
	hint := ""
	if likely, ok := problem.Nearest(who, names); ok {
		hint = fmt.Sprintf("; did you mean %q?", likely)
	}
	return 0, fmt.Errorf("nobody is called %q%s", who, hint)
}

// parseTraits reads "name=Ann Lee, age=30".
func parseTraits(text string) (society.Traits, error) {
	traits := society.Traits{}
	for pair := range strings.SplitSeq(text, ",") {
		name, value, ok := strings.Cut(pair, "=")
		if name = strings.TrimSpace(name); ok && traits[name] == nil {
			traits[name] = strings.TrimSpace(value)
		} else if name != "" {
			return nil, usagef("bad traits %q: give each once, like 'name=Ann Lee, age=30'", text)
		}
	}
	return traits, nil
}
