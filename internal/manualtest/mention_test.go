package manualtest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/cli"
	"github.com/folkwork/folkwork/internal/cluster"
)

// help has a command parse its flags, and then print its help in place of running.
func help(program string, args []string) (string, error) {
	main := cli.Main
	if program == "folk-cluster" {
		main = cluster.Main
	}
	var stdout, stderr strings.Builder
	if main(append(slices.Clip(args), "--help"), &stdout, &stderr) != 0 {
		return "", errors.New(stderr.String())
	}
	return stdout.String(), nil
}

// checkGo sees that a go command's package is there, with the tests or the flags that it names.
func checkGo(dir string, args []string) error {
	at := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "./") })
	if at >= 0 {
		dir = filepath.Join(dir, strings.TrimSuffix(args[at], "..."))
	}
	var source string
	for _, name := range must(filepath.Glob(filepath.Join(dir, "*.go"))) {
		source += string(must(os.ReadFile(name)))
	}
	if source == "" {
		return fmt.Errorf("there is no package in %s", dir)
	}
	for i, arg := range args {
		wanted, value := "", strings.Trim(args[min(i+1, len(args)-1)], `'"`)
		value, _, _ = strings.Cut(strings.ReplaceAll(value, "$", `\b`), "/")
		switch {
		case args[0] == "run" && i > at && strings.HasPrefix(arg, "-"):
			wanted = `"` + regexp.QuoteMeta(strings.TrimLeft(arg, "-")) + `"`
		case arg == "-bench":
			wanted = `func Benchmark\w*(` + value + `)`
		case arg == "-run" && !slices.Contains([]string{"none", "X", `^\b`}, value):
			wanted = `func Test\w*(` + value + `)`
		}
		if found, err := regexp.MatchString(wanted, source); !found {
			return cmp.Or(err, fmt.Errorf("the package in %s has no %s", dir, wanted))
		}
	}
	return nil
}

var (
	mentionedCommand = regexp.MustCompile(`^(folk|folk-cluster) ([a-z]+)`)
	mentionedFlag    = regexp.MustCompile(`(?:^|[ \[])(--[a-z][-a-z]*)`)
	listedCommand    = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
)

// Commands within a sentence have placeholders for their arguments, so they cannot be run.
func TestCommandsAndFlagsInTheProseExist(t *testing.T) {
	everyHelp := "--ip --alg " // those of Temporal and Warthog
	for _, program := range []string{"folk", "folk-cluster"} {
		everyHelp += must(help(program, nil))
		for _, match := range listedCommand.FindAllStringSubmatch(must(help(program, nil)), -1) {
			everyHelp += must(help(program, match[1:]))
		}
	}
	for _, p := range pages() {
		for _, span := range codeSpan.FindAllString(p.prose, -1) {
			var err error
			text, span := everyHelp, strings.Join(strings.Fields(strings.Trim(span, "`")), " ")
			if match := mentionedCommand.FindStringSubmatch(span); match != nil {
				text, err = help(match[1], match[2:])
			} else if strings.HasPrefix(span, "go test ") {
				args := strings.Fields(span)[1:]
				for _, dir := range []string{"bench/models", "bench", "."} { // the sentence says which
					if err = checkGo(filepath.Join(root, dir), args); err == nil {
						break
					}
				}
			} else if !strings.HasPrefix(span, "--") {
				continue
			}
			for _, flag := range mentionedFlag.FindAllStringSubmatch(span, -1) {
				if err == nil && !strings.Contains(text, flag[1]+" ") {
					err = fmt.Errorf("there is no flag %s", flag[1])
				}
			}
			if err != nil {
				t.Errorf("%s: `%s`: %v", p.path, span, err)
			}
		}
	}
}
