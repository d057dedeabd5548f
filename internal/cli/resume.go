package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork"
	"github.com/folkwork/folkwork/internal/problem"
)

func (a *app) resumeCommand() *cobra.Command {
	var flags runFlags
	var patch folkwork.Patch
	cmd := &cobra.Command{
		Use: "resume SAVE", Short: "Continue a saved run, as it was or under edited files", Args: cobra.ExactArgs(1),
		Example: "  folk resume town.folk --until 3d --save town.folk\n  folk resume town.folk --scenario mytown",
		RunE: func(_ *cobra.Command, args []string) error {
			patch.Settings = a.settings(&flags.scenarioFlags)
			run, err := resume(args[0], patch)
			if err != nil {
				return err
			} else if flags.until.or(run.Now()) < run.Now() {
				return fmt.Errorf("%s is already at %v, past --until %v, which counts from the start of the run", args[0], run.Now(), flags.until.time)
			}
			for _, change := range run.Changes() {
				fmt.Fprintln(a.aside(), "changed:", change)
			}
			return a.play(run, &flags)
		},
	}
	cmd.Flags().StringVar(&patch.Scenario, "scenario", "", "use the edited scenario in this `DIR` in place of the saved one")
	cmd.Flags().BoolVar(&patch.AllowLoss, "allow-loss", false, "drop saved data that the edited scenario has no place for")
	flags.add(cmd)
	return cmd
}

func resume(path string, patch folkwork.Patch) (run *folkwork.Run, err error) {
	if patch.Scenario != "" {
		if patch.FS, err = findScenario(patch.Scenario); err != nil {
			return nil, err
		}
	}
	file, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	run, err = folkwork.Resume(file, patch)
	_, one := errors.AsType[*problem.Error](err)
	if _, several := errors.AsType[problem.List](err); err != nil && !one && !several {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return run, err
}
