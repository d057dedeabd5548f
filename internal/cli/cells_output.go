package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/cells"
	"github.com/folkwork/folkwork/cells/cdpp"
	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/problem"
)

// A digitsFlag is CD++'s WIDTH-PRECISION.
type digitsFlag struct{ width, precision int }

func (f *digitsFlag) Type() string   { return "W-P" }
func (f *digitsFlag) String() string { return fmt.Sprintf("%d-%d", f.width, f.precision) }

func (f *digitsFlag) Set(text string) error {
	_, err := fmt.Sscanf(text, "%d-%d", &f.width, &f.precision)
	if err != nil || f.String() != text || min(f.width, f.precision) < 0 || max(f.width, f.precision) > 99 {
		return errors.New("write a width and a count of decimals, each below 100, such as 12-5")
	}
	return nil
}

type cellsOutputFlags struct {
	changes, log, outputs, gif, png string
	palette, space, port            string
	digits                          digitsFlag
}

func (f *cellsOutputFlags) add(cmd *cobra.Command) {
	f.digits = digitsFlag{12, 5}
	flags := cmd.Flags()
	flags.StringVar(&f.changes, "changes", "", "write each change of a cell to a `FILE`, as CSV")
	flags.StringVarP(&f.log, "log", "l", "", "write all that cells send to a `FILE`, in CD++'s log format")
	flags.StringVarP(&f.outputs, "outputs", "o", "", "write what leaves [top] to a `FILE`")
	flags.VarP(&f.digits, "digits", "w", "the width and decimals of numbers in those two files")
	flags.StringVar(&f.gif, "gif", "", "write an animation to a `FILE`")
	flags.StringVar(&f.png, "png", "", "write a picture of the end to a `FILE`")
	flags.StringVar(&f.palette, "palette", "", "take colours from a .pal `FILE` (default: one beside the model)")
	flags.StringVar(&f.space, "space", "", "draw the cell space of this `NAME` (default: the first)")
	flags.StringVar(&f.port, "port", "", "draw the port of this `NAME` (default: the first neighbour port, or out)")
	// The log has only what CD++'s -LY selects, so that flag is accepted and changes nothing.
	flags.StringP("log-kinds", "L", "Y", "")
	flags.Lookup("log-kinds").Hidden = true
}

// cellsOutputs are the files that a run of cells is writing.
type cellsOutputs struct {
	files    []*cellsFile
	watchers []func(cells.Message)
	// settled is called after each instant.
	settled func()
	err     error
}

type cellsFile struct {
	*atomicfile.File
	path string
	// finish, if set, writes the rest of the file.
	finish func() error
}

// create starts a file, unless no path is given or an earlier file has failed.
func (o *cellsOutputs) create(path string) *cellsFile {
	if path == "" || o.err != nil {
		return nil
	}
	if slices.ContainsFunc(o.files, func(f *cellsFile) bool { return filepath.Clean(f.path) == filepath.Clean(path) }) {
		o.err = usagef("two outputs cannot both go to %s", path)
		return nil
	}
	file := &cellsFile{path: path}
	if file.File, o.err = atomicfile.Create(path); o.err != nil {
		return nil
	}
	o.files = append(o.files, file)
	return file
}

// open starts every output, so that a wrong path does not cost the run.
func (f *cellsOutputFlags) open(run *cells.Run, model string) (*cellsOutputs, error) {
	o := &cellsOutputs{settled: func() {}}
	if file := o.create(f.changes); file != nil {
		table := cdpp.NewChangeWriter(file, run)
		o.watchers, file.finish = append(o.watchers, table.Add), table.Flush
	}
	format := cdpp.NewLogFormat(run)
	format.Width, format.Precision = f.digits.width, f.digits.precision
	o.addLog(f.log, format, false)
	o.addLog(f.outputs, format, true)
	if len(o.watchers) > 0 {
		run.Watch(func(m cells.Message) {
			for _, watcher := range o.watchers {
				watcher(m)
			}
		})
	}
	if o.err == nil && f.gif+f.png != "" {
		return o, f.addPictures(o, run, model)
	}
	return o, o.err
}

// addLog writes the messages that leave the model, or else those that do not.
func (o *cellsOutputs) addLog(path string, format *cdpp.LogFormat, outside bool) {
	if file := o.create(path); file != nil {
		o.watchers = append(o.watchers, func(m cells.Message) {
			if (m.Space == cells.Outside) == outside {
				_, _ = file.Write(format.Append(file.AvailableBuffer(), m)) // Commit reports an error
			}
		})
	}
}

func (f *cellsOutputFlags) addPictures(o *cellsOutputs, run *cells.Run, model string) error {
	space, port, err := f.subject(run.Model().Spaces())
	if err != nil {
		return err
	}
	var palette cdpp.Palette
	if path := cmp.Or(f.palette, paletteBeside(model)); path != "" {
		if palette, err = cdpp.ReadPalette(os.DirFS(filepath.Dir(path)), filepath.Base(path)); err != nil {
			return within(filepath.Dir(path), err, "")
		}
	}
	film := cdpp.NewFilm(run, space, port, palette)
	if file := o.create(f.gif); file != nil {
		file.finish = func() error { return film.WriteGIF(file) }
		var changed []int
		o.settled = func() {
			if changed = run.Grid(space).Changed(changed[:0]); len(changed) > 0 || run.Now() == 0 {
				film.Shoot()
			}
		}
	}
	if file := o.create(f.png); file != nil {
		file.finish = func() error { return film.WritePNG(file) }
	}
	return o.err
}

// subject returns the space and port to draw.
func (f *cellsOutputFlags) subject(spaces []*cells.Space) (space, port int, err error) {
	var names, ports []string
	for _, s := range spaces {
		names = append(names, s.Name)
	}
	if space, err = pickName("cell space", cmp.Or(f.space, names[0]), names); err != nil {
		return 0, 0, err
	}
	for _, p := range spaces[space].Ports {
		ports = append(ports, p.Name)
	}
	// A model that declares neighbour ports seldom uses "out".
	port, err = pickName("port", cmp.Or(f.port, ports[min(1, len(ports)-1)]), ports)
	return space, port, err
}

func pickName(what, name string, known []string) (int, error) {
	i := slices.Index(known, strings.ToLower(name))
	if i < 0 {
		return 0, fmt.Errorf("there is no %s %q%s", what, name, problem.Hint(name, known))
	}
	return i, nil
}

// paletteBeside returns the .pal file in a model's folder whose name shares the
// longest start with the model's, if there is any.
func paletteBeside(model string) (path string) {
	entries, _ := os.ReadDir(filepath.Dir(model)) // with no list, there is no palette
	want, longest := strings.ToLower(filepath.Base(model)), -1
	for _, entry := range entries {
		name, shared := strings.ToLower(entry.Name()), 0
		for shared < min(len(name), len(want)) && name[shared] == want[shared] {
			shared++
		}
		if strings.HasSuffix(name, ".pal") && shared > longest {
			path, longest = filepath.Join(filepath.Dir(model), entry.Name()), shared
		}
	}
	return path
}

func (o *cellsOutputs) finish() error {
	for _, file := range o.files {
		if file.finish != nil {
			if err := file.finish(); err != nil {
				return fmt.Errorf("cannot write %s: %w", file.path, err)
			}
		}
	}
	return nil
}

func (o *cellsOutputs) commit() error {
	if err := o.finish(); err != nil {
		return err
	}
	var files []*atomicfile.File
	for _, file := range o.files {
		files = append(files, file.File)
	}
	return atomicfile.CommitAll(files...)
}

// keepFailed keeps what a failed run wrote, when it is most wanted, beside any
// earlier files.
func (o *cellsOutputs) keepFailed(failure error) error {
	if o.finish() != nil {
		return failure
	}
	for _, file := range o.files {
		if file.CommitAs(file.path+".failed") == nil {
			failure = fmt.Errorf("%w\n  what there is up to here is in %s.failed", failure, file.path)
		}
	}
	return failure
}

func (o *cellsOutputs) discard() {
	for _, file := range o.files {
		file.Discard()
	}
}
