package manualtest

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/folkwork/folkwork/internal/cli"
)

// asFolk has the test's own binary be the folk command.
const asFolk = "MANUALTEST_AS_FOLK"

func TestMain(m *testing.M) {
	if os.Getenv(asFolk) != "" {
		cli.Process(cli.Main)
	}
	m.Run()
}

// notRun says why a program that the manual calls is not run. One that is not here fails the test.
var notRun = map[string]string{
	"folk-cluster": "it needs a Temporal server, so only its flags are checked",
	"go":           "it builds or tests the repository, so only its packages, tests and flags are checked",
	"temporal":     "it is an outside program, which the tests of package cluster start",
	"micromamba":   "it installs a program",
	"cc":           "it is an outside program, which the tests of the hosts call",
	"game":         "cc makes it",
	"dotnet":       "it is an outside program, which the tests of the hosts call",
	"npm":          "it is an outside program, which the tests of the hosts call",
	"awk":          "it is an outside program",
	"seq":          "it is an outside program",
}

// onlyParsed has the commands of folk that are not run either, by some text in them.
var onlyParsed = map[string]string{
	"HighSchool2013": "its data is not in the repository; the tests of folk ties reproduce its figures",
	"folk export":    "it builds the engine for WebAssembly, as the tests of package export do",
}

// bounds keep long commands short. They go last, so they override what a page gives.
var bounds = map[string]string{
	"run":      "--until 5m",
	"estimate": "--until 5 --runs 4",
	"sweep":    "--until 5 --runs 2",
	"tune":     "--max-runs 4",
	"fit":      "--until 2h --runs 2 --max-points 10",
	"find":     "--max-runs 200",
	"view":     "--listen 127.0.0.1:0 --no-open",
	"serve":    "--listen 127.0.0.1:0",
}

// A terminal is a shell in an empty folder, in which a reader types what a page shows.
type terminal struct {
	*testing.T
	dir   string
	shell *interp.Runner
	// exact is set while a transcript is replayed, whose output bounds would change.
	// ran says whether its last command was run to its end.
	exact, ran bool
}

func newTerminal(t *testing.T) *terminal {
	term := &terminal{T: t, dir: t.TempDir()}
	term.shell = must(interp.New(interp.Dir(term.dir), interp.Env(expand.ListEnviron()),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return term.exec })))
	return term
}

func TestCommandsWork(t *testing.T) {
	for _, p := range pages() {
		if p.path == tutorial {
			continue
		}
		t.Run(p.path, func(t *testing.T) {
			t.Parallel()
			given, term := p.givens(t), newTerminal(t)
			write(t, term.dir, given)
			term.enter("what "+p.path+" takes for granted", string(given.Comment), "")
			for _, b := range p.blocks {
				program, _, _ := strings.Cut(b.text, " ")
				switch program = path.Base(program); {
				case program == "$":
					term.replay(b)
				case b.language == "sh" || b.language == "" && (program == "folk" || notRun[program] != ""):
					term.enter(b.place, b.text, "")
				case strings.Contains("\n"+b.text, "\nfolk "):
					t.Errorf("%s has a command, and is not marked as sh", b.place)
				}
			}
		})
	}
}

// enter runs a script, and returns what it prints.
func (t *terminal) enter(place, script, input string) string {
	var stdout, stderr strings.Builder
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script), place)
	if err == nil {
		err = interp.StdIO(strings.NewReader(input), &stdout, &stderr)(t.shell)
	}
	for i := 0; err == nil && i < len(parsed.Stmts); i++ {
		err = t.shell.Run(t.Context(), parsed.Stmts[i])
	}
	if err != nil || t.exact && stderr.Len() > 0 {
		t.Fatalf("%s: %v\n%s", place, err, &stderr)
	}
	return stdout.String()
}

// replay gives each command of a transcript, and expects the lines that follow it among
// its output. In a talk with folk pipe, every other line is the reader's.
func (t *terminal) replay(b block) {
	t.exact = true
	defer func() { t.exact = false }()
	for _, exchange := range strings.Split("\n"+b.text, "\n$ ")[1:] {
		command, rest, _ := strings.Cut(exchange, "\n")
		var typed, shown []string
		for i, line := range strings.Split(strings.TrimSpace(rest), "\n") {
			if strings.HasPrefix(command, "folk pipe") && i%2 == 0 {
				typed = append(typed, line+"\n")
			} else if line != "…" {
				shown = append(shown, line)
			}
		}
		t.ran = false
		printed := t.enter(b.place, command, strings.Join(typed, ""))
		for _, line := range shown {
			if t.ran && !strings.Contains(printed, strings.TrimSpace(line)+"\n") {
				t.Errorf("%s: %s does not print %q, but\n%s", b.place, command, line, printed)
			}
		}
	}
}

func (t *terminal) exec(ctx context.Context, args []string) (err error) {
	line := strings.Join(args, " ")
	if strings.HasPrefix(line, "go run ./cmd/folk ") {
		args = args[2:]
	}
	program := path.Base(args[0])
	why := notRun[program]
	for text, reason := range onlyParsed {
		if strings.Contains(line, text) {
			why = reason
		}
	}
	switch {
	case why == "" && program == "folk":
		err = t.folk(ctx, args[1:])
	case why == "":
		err = errors.New("the test knows no such program; add it to notRun")
	case program == "go":
		err = checkGo(filepath.Join(root, strings.TrimPrefix(interp.HandlerCtx(ctx).Dir, t.dir)), args[1:])
	case program == "folk" || program == "folk-cluster":
		_, err = help(program, args[1:])
	}
	if err != nil {
		return fmt.Errorf("%s: %w", line, err)
	} else if why != "" {
		t.Logf("not run: %s: %s", line, why)
	}
	return nil
}

func (t *terminal) folk(ctx context.Context, args []string) error {
	server := args[0] == "view" || args[0] == "serve"
	if !t.exact || server || args[0] == "tune" { // which would take a minute
		args = append(args, strings.Fields(bounds[args[0]])...)
		if slices.Contains(args, "--people") {
			args = append(args, "--people", "500")
		}
	}
	streams := interp.HandlerCtx(ctx)
	cmd := exec.CommandContext(ctx, must(os.Executable()), args...)
	cmd.Dir, cmd.Env, cmd.Stderr = streams.Dir, append(os.Environ(), asFolk+"=1"), streams.Stderr
	defer func() {
		if cmd.ProcessState != nil {
			t.Logf("ran in %.2f s: folk %s", (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), strings.Join(args, " "))
		}
	}()
	if server {
		return visit(cmd)
	}
	cmd.Stdin, cmd.Stdout, t.ran = streams.Stdin, streams.Stdout, true
	return cmd.Run()
}

// visit starts a server, sees that it answers at the address that it prints, and stops it.
func visit(server *exec.Cmd) error {
	stdout := must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		return err
	}
	defer server.Wait()
	defer server.Process.Kill()
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if !strings.HasPrefix(lines.Text(), "http://127.0.0.1:") {
			continue
		}
		response, err := http.Get(lines.Text())
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK {
			return fmt.Errorf("it answers %s: %s", response.Status, body)
		}
		return nil
	}
	return errors.New("it ended without printing its address")
}
