package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/internal/export"
	"github.com/folkwork/folkwork/internal/protocol"
	"github.com/folkwork/folkwork/internal/wasmfile"
)

func (a *app) exportCommand() *cobra.Command {
	var flags scenarioFlags
	var seed seedFlag
	var out, wasm string
	cmd := &cobra.Command{
		Use: "export SCENARIO", Short: "Write a site that runs a world in a browser, with no server", Args: cobra.ExactArgs(1),
		Example: "  folk export village\n  folk export mytown --seed 7 --out public --wasm build/folk.wasm",
		RunE: func(_ *cobra.Command, args []string) error {
			sc, err := a.load(args[0], &flags)
			if err != nil {
				return err
			}
			build, err := findBuild(wasm)
			if err != nil {
				return err
			}
			run := sc.Start(uint64(seed))
			if flags.until.set {
				if err := run.RunUntil(flags.until.time); err != nil {
					return err
				}
			}
			save, err := protocol.Pack(run)
			if err != nil {
				return err
			}
			dir := cmp.Or(out, shortName(args[0])+"-site")
			size, err := export.Write(dir, save, build)
			if err != nil {
				return err
			}
			return a.print(object{{"folder", dir}, {"bytes", size}}, func(w io.Writer) {
				fmt.Fprintf(w, "wrote %s (%.1f MB)\n", dir, float64(size)/1e6)
				fmt.Fprintln(w, "Put that folder on any web host. A browser will not run it from a file: address.")
			})
		},
	}
	addSeed(cmd, &seed)
	flags.add(cmd)
	cmd.Flags().Lookup("until").Usage = "have the site start from this time, such as 90, 2h or 3d"
	cmd.Flags().StringVar(&out, "out", "", "write to this `DIR`, in place of NAME-site")
	cmd.Flags().StringVar(&wasm, "wasm", "", "use this `FILE` as the WebAssembly build of the engine")
	return cmd
}

func findBuild(path string) (wasmfile.Build, error) {
	if path != "" {
		return wasmfile.Read(path)
	}
	build, ok := wasmfile.Embedded()
	if !ok {
		return build, errors.New("this folk has no WebAssembly build within it, as a released one has. In Folkwork's source, run\n\n" +
			"  go run ./internal/wasmfile/build DIR\n\n" +
			"and then add --wasm DIR/folk.wasm. The folk.wasm in the npm package of the same version will do too")
	}
	return build, nil
}
