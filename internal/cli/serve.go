package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/protocol"
	"github.com/folkwork/folkwork/internal/server"
)

func (a *app) serveCommand() *cobra.Command {
	var flags scenarioFlags
	var listen listenFlags
	var seed seedFlag
	limits := server.Limits{Patience: 30 * time.Second}
	cmd := &cobra.Command{
		Use: "serve [SCENARIO]...", Short: "Run worlds for games and players on the network",
		Long: "Run worlds for games and players on the network.\n\n" +
			"Each world starts as the first SCENARIO, with the seed and settings given here, or else empty.\n" +
			"A client may open any SCENARIO by the name of its folder or file, or a built-in example.",
		Example: "  folk serve village\n  folk serve mytown mycave --listen 127.0.0.1:7420 --max-clients 8",
		RunE: func(cmd *cobra.Command, args []string) error {
			if min(limits.Clients, limits.Worlds, limits.Rate) < 1 {
				return usagef("--max-clients, --max-worlds and --max-rate are each 1 or more")
			} else if len(args) == 0 && slices.ContainsFunc([]string{"seed", "set", "data"}, cmd.Flags().Changed) {
				return usagef("--seed, --set and --data need a SCENARIO")
			}
			shelf, first, err := a.newShelf(args, &flags)
			if err != nil {
				return err
			}
			hall, err := server.NewHall(a.ctx, limits, func() (*protocol.Session, error) {
				session := protocol.NewSession(protocol.Options{
					Find: shelf.find, Clock: server.Clock(), Effort: server.Effort, Workers: 1, Limits: a.limits,
				})
				if len(args) == 0 {
					return session, nil
				}
				return session, session.Open(first, uint64(seed))
			})
			if err != nil {
				return err
			}
			return a.listen(listen, hall.Handler(), false)
		},
	}
	addSeed(cmd, &seed)
	flags.addSettings(cmd)
	listen.add(cmd)
	cmd.Flags().IntVar(&limits.Clients, "max-clients", 64, "admit at most `N` clients at once")
	cmd.Flags().IntVar(&limits.Worlds, "max-worlds", 16, "keep at most `N` worlds")
	cmd.Flags().IntVar(&limits.Rate, "max-rate", 1000, "answer at most `N` requests a second from each client")
	return cmd
}

// A shelf has the scenarios that clients may open, by name. They can reach no other file.
type shelf map[string]protocol.Source

// newShelf checks the named scenarios, and shelves them with the examples. The flags are
// for the first, which it also returns.
func (a *app) newShelf(paths []string, flags *scenarioFlags) (s shelf, first protocol.Source, err error) {
	s = shelf{}
	for i, path := range paths {
		source, name := protocol.Source{Path: path, Settings: a.settings(flags)}, shortName(path)
		if _, taken := s[name]; taken {
			return nil, first, usagef("two scenarios have the name %s", name)
		} else if _, err := a.load(path, flags); err != nil {
			return nil, first, err
		}
		source.FS, _ = findScenario(path) // it has loaded
		if s[name] = source; i == 0 {
			first, flags = source, &scenarioFlags{}
		}
	}
	for _, name := range examples.Names() {
		if _, taken := s[name]; !taken {
			s[name] = protocol.Source{FS: examples.FS, Path: name}
		}
	}
	return s, first, nil
}

func (s shelf) find(name string) (protocol.Source, error) {
	source, ok := s[name]
	if !ok {
		return source, fmt.Errorf("this server has no scenario %.40q%s", name, problem.Hint(name, slices.Sorted(maps.Keys(s))))
	}
	return source, nil
}

// shortName names a scenario after its folder, or its YAML file if that is not a world.yaml.
func shortName(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		path = full
	}
	name := filepath.Base(path)
	if name == "world.yaml" || name == "world.yml" {
		return filepath.Base(filepath.Dir(path))
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, ".yaml"), ".yml")
}
