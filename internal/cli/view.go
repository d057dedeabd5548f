package cli

import (
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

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

func (a *app) viewCommand() *cobra.Command {
	var flags scenarioFlags
	var listen listenFlags
	var seed seedFlag
	var noOpen bool
	cmd := &cobra.Command{
		Use: "view SCENARIO", Short: "Watch, inspect, rewind and play a world in a browser", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			fsys, err := findScenario(args[0])
			if err != nil {
				return err
			}
			session := protocol.NewSession(protocol.Options{Clock: server.Clock(), Workers: runtime.GOMAXPROCS(0)})
			if err := session.Open(protocol.Source{FS: fsys, Path: args[0], Settings: flags.settings()}, uint64(seed)); err != nil {
				return err
			}
			return a.listen(listen, server.Viewer(server.Start(a.ctx, session)), !noOpen)
		},
	}
	addSeed(cmd, &seed)
	flags.add(cmd)
	listen.add(cmd)
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "only print the address")
	return cmd
}
