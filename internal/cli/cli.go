// Package cli is the folk command: its flags and its printing. Each command has a
// file of its own.
package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/store"
	"github.com/folkwork/folkwork/limit"
)

// Exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// An app is one call of the command.
type app struct {
	// ctx ends at Ctrl-C. A command that does not return soon after is cut off.
	ctx    context.Context
	args   []string
	out    *bufio.Writer
	stderr io.Writer
	json   bool
	limits limit.Set
	// exhausted gets an error once the process has too much memory, which cuts the command off.
	exhausted chan error
	// cluster, unless nil, makes this the folk-cluster command.
	cluster Cluster
}

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.runCommand(),
		a.resumeCommand(),
		a.viewCommand(),
		a.serveCommand(),
		a.whyCommand(),
		a.exportCommand(),
		a.checkCommand(),
		a.newCommand(),
		a.editorCommand(),
		a.examplesCommand(),
		a.estimateCommand(),
		a.tuneCommand(),
		a.sweepCommand(),
		a.fitCommand(),
		a.findCommand(),
		a.cellsCommand(),
		a.mapCommand(),
		a.pathCommand(),
		a.tiesCommand(),
		a.societyCommand(),
		a.pipeCommand(),
	}
}

// A usageError is a command line that makes no sense, whatever the files hold.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs a command line, and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int { return MainOn(nil, args, stdout, stderr) }

// MainOn is Main for the commands that can run on a cluster. With none, it is Main.
func MainOn(cluster Cluster, args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	a := &app{ctx: ctx, args: args, out: bufio.NewWriter(stdout), stderr: stderr, cluster: cluster, exhausted: make(chan error, 1)}
	status := make(chan int, 1)
	go func() { status <- a.execute(args) }()
	select {
	case s := <-status:
		return s
	case err := <-a.exhausted:
		atomicfile.DiscardAll()
		fmt.Fprintln(stderr, err)
		return exitFailed
	case <-ctx.Done():
	}
	select {
	case s := <-status:
		return s
	case <-time.After(time.Second):
		atomicfile.DiscardAll()
		fmt.Fprintln(stderr, "interrupted")
		return exitInterrupted
	}
}

func (a *app) execute(args []string) (status int) {
	cobra.EnableCommandSorting = false
	started := false
	root := &cobra.Command{
		Use: "folk", Short: "Folkwork simulates living worlds.",
		Long:          "Folkwork simulates living worlds.\n\nA SCENARIO is a folder with a world.yaml, a YAML file, or the name of a built-in example.",
		Example:       "  folk run duel --story\n  folk new mytown",
		Version:       version(),
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
			started = err == nil
			a.guardMemory()
			return err
		},
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON object")
	root.PersistentFlags().Var((*limitsFlag)(&a.limits), "limit", "change a limit (repeatable): "+strings.Join(limit.Names(), ", "))
	if a.cluster == nil {
		root.AddCommand(a.commands()...)
	} else {
		a.onCluster(root)
	}
	root.SetFlagErrorFunc(suggestFlag)
	root.SetArgs(args)
	root.SetOut(a.out)
	root.SetErr(a.stderr)
	addCompletion(root, args)

	defer func() {
		if r := recover(); r != nil {
			fmt.Fprintf(a.stderr, "internal error: %v\nThis is a bug in Folkwork. FOLK_DEBUG=1 shows where.\n", r)
			if status = exitFailed; os.Getenv("FOLK_DEBUG") != "" {
				_, _ = a.stderr.Write(debug.Stack())
			}
		}
	}()
	cmd, err := root.ExecuteC()
	if flushErr := a.out.Flush(); err == nil {
		err = flushErr
	}
	switch _, usage := errors.AsType[usageError](err); {
	case err == nil || err == ErrDetached:
		return exitDone
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(a.stderr, "interrupted")
		return exitInterrupted
	case usage || !started:
		fmt.Fprintf(a.stderr, "%v\nUsage: %s\nSee '%s --help'.\n", err, cmd.UseLine(), cmd.CommandPath())
		return exitUsage
	}
	fmt.Fprintln(a.stderr, store.Plain(err.Error()))
	return exitFailed
}

// print writes a command's result: as JSON under --json, and otherwise for a person.
func (a *app) print(result any, forPerson func(w io.Writer)) error {
	if !a.json {
		forPerson(a.out)
		return nil
	}
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// aside is where text goes that comes before the result: with it for a person, and
// out of its way under --json.
func (a *app) aside() io.Writer {
	if a.json {
		return a.stderr
	}
	return a.out
}

// openFile opens a file that the user has named.
func openFile(path string) (*os.File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, errors.Unwrap(err))
	}
	return f, nil
}
