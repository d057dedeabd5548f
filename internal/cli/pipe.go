package cli

import (
	"bufio"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/internal/protocol"
)

func (a *app) pipeCommand() *cobra.Command {
	var packets bool
	cmd := &cobra.Command{
		Use: "pipe", Short: "Run a world for another program, on stdin and stdout", Args: cobra.NoArgs,
		Long:    "Run a world for another program. Each line of stdin is a request in JSON, and gets a line in answer.",
		Example: `  echo '{"op": "open", "scenario": "duel"}' | folk pipe`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			find := func(name string) (protocol.Source, error) {
				fsys, err := findScenario(name)
				if err != nil {
					err = protocol.Errorf(protocol.BadScenario, "%v", err)
				}
				return protocol.Source{FS: fsys, Path: name}, err
			}
			client := protocol.NewSession(protocol.Options{Find: find, Limits: a.limits}).Client()
			if packets {
				return client.ServePackets(cmd.InOrStdin(), unbuffered{a.out})
			}
			return client.ServeLines(cmd.InOrStdin(), unbuffered{a.out})
		},
	}
	cmd.Flags().BoolVar(&packets, "packets", false, "exchange binary packets, as the C# package does")
	return cmd
}

// unbuffered passes each write on at once.
type unbuffered struct{ out *bufio.Writer }

func (u unbuffered) Write(data []byte) (int, error) {
	n, _ := u.out.Write(data) // Flush gives the same error
	return n, u.out.Flush()
}
