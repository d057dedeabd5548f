package cli

import (
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/protocol"
	"github.com/folkwork/folkwork/internal/server"
)

// listenFlags are those of every command that serves.
type listenFlags struct{ address, token string }

func (f *listenFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.address, "listen", "127.0.0.1:0", "listen at this `ADDRESS`; port 0 is any free one")
	cmd.Flags().StringVar(&f.token, "token", "", "admit only those with this `TOKEN`; beyond loopback, one is made up")
}

// listen prints a handler's URL, opens it in a browser if asked, and serves it until Ctrl-C.
func (a *app) listen(f listenFlags, handler http.Handler, browse bool) error {
	listener, err := server.Listen(f.address, f.token)
	if err != nil {
		return err
	}
	url := listener.URL()
	if err := a.print(object{{"url", url}}, func(w io.Writer) { fmt.Fprintln(w, url) }); err != nil {
		return err
	} else if err := a.out.Flush(); err != nil {
		return err
	}
	if browse && openBrowser(url) != nil {
		fmt.Fprintln(a.stderr, "Open that address in a browser.")
	}
	return listener.Serve(a.ctx, handler)
}

func openBrowser(url string) error {
	cmd := exec.Command("xdg-open", url)
	switch runtime.GOOS {
	case "darwin":
		cmd = exec.Command("open", url)
	case "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	err := cmd.Start()
	if err == nil {
		go cmd.Wait()
	}
	return err
}

type viewFlags struct {
	scenarioFlags
	listen listenFlags
	seed   seedFlag
	events string
	noOpen bool
}

func (a *app) viewCommand() *cobra.Command {
	var f viewFlags
	cmd := &cobra.Command{
		Use: "view SCENARIO", Short: "Watch, inspect, rewind and play a world in a browser", Args: cobra.ExactArgs(1),
		Long: "Watch, inspect, rewind and play a world in a browser.\n\n" +
			"In place of a scenario it takes a save, a cell model (.ma), a map, or a society: saved, in YAML or a preset.",
		Example: "  folk view village\n  folk view town.folk\n  folk view fire.ma\n  folk view keep.tmx\n  folk view medieval --set people=500",
		RunE: func(cmd *cobra.Command, args []string) error {
			session := protocol.NewSession(protocol.Options{
				Clock: server.Clock(), Effort: server.Effort, Watch: true, Workers: runtime.GOMAXPROCS(0), Limits: a.limits,
			})
			if err := a.openSubject(cmd, session, args[0], &f); err != nil {
				return err
			} else if f.until.set && session.Run() != nil {
				session.Play(0, f.until.time)
			}
			return a.listen(f.listen, server.Viewer(server.Start(a.ctx, session)), !f.noOpen)
		},
	}
	addSeed(cmd, &f.seed)
	f.scenarioFlags.add(cmd)
	cmd.Flags().Lookup("until").Usage = "run to this time, such as 90, 2h or 3d, and pause there"
	f.listen.add(cmd)
	cmd.Flags().StringVar(&f.events, "events", "", "feed a cell model's inputs from a .ev `FILE`")
	cmd.Flags().BoolVar(&f.noOpen, "no-open", false, "only print the address")
	return cmd
}

func (a *app) openSubject(cmd *cobra.Command, session *protocol.Session, name string, f *viewFlags) (err error) {
	source, settings, what := protocol.Source{Path: name}, a.settings(&f.scenarioFlags), subjectOf(name)
	if f.events != "" && what != aCellModel {
		return usagef("--events is for a cell model")
	}
	switch what {
	case aSave:
		run, err := resume(name, folkwork.Patch{Settings: settings})
		if err != nil {
			return err
		}
		return session.Adopt(run)
	case aSociety:
		s, err := a.openSociety(cmd, name, &societyFlags{seed: f.seed, set: f.set})
		if err == nil {
			session.OpenSociety(s)
		}
		return err
	case aCellModel:
		source, err = a.stageCells(name, f.events, settings.Params)
	case aMap:
		source, err = a.stageMap(name)
	default:
		source.FS, err = findScenario(name)
	}
	if err != nil {
		return err
	}
	source.Settings = settings
	return session.Open(source, uint64(f.seed))
}
