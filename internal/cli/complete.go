package cli

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/folkwork/folkwork/examples"
	"github.com/folkwork/folkwork/internal/scenario"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/limit"
	"github.com/folkwork/folkwork/terrain"
)

// addCompletion adds the command that prints a shell's script. When that script is the
// caller, it also tells each command what its arguments and flags may be.
func addCompletion(root *cobra.Command, args []string) {
	root.InitDefaultCompletionCmd(args...)
	if cmd, _, err := root.Find([]string{"completion"}); err == nil {
		cmd.Short = "Print a script that has a shell complete commands, scenarios and params"
		cmd.Example = fmt.Sprintf("  source <(%s completion bash)", root.Name())
	}
	if len(args) == 0 || !strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		return
	}
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		if !cmd.HasSubCommands() {
			cmd.ValidArgsFunction = argumentCompleter(cmd)
		}
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if f.NoOptDefVal == "" { // it takes a value
				_ = cmd.RegisterFlagCompletionFunc(f.Name, flagCompleter(cmd, f)) // it fails only for a second one
			}
		})
	}
}

// argumentCompleter goes by the placeholders in a command's usage line.
func argumentCompleter(cmd *cobra.Command) cobra.CompletionFunc {
	_, first, _ := strings.Cut(cmd.Use, " ")
	first, _, _ = strings.Cut(first, " ")
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		switch {
		case cmd.Name() == "why" && len(args) == 1:
			return offer(outline(args).Agents, typed)
		case first == "" || len(args) > 0 && !strings.HasSuffix(first, "..."):
			return nil, cobra.ShellCompDirectiveNoFileComp
		case strings.Contains(first, "SCENARIO"):
			return offerOrFiles(scenarioNames(), typed)
		case strings.Contains(first, "CONFIG"):
			return offerOrFiles(schema.SocietyPresets, typed)
		case strings.Contains(first, "DIR"):
			return nil, cobra.ShellCompDirectiveFilterDirs
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
}

// flagChoices has the flags that take one of a few words.
var flagChoices = map[string][]string{
	"new --from":         examples.Names(),
	"path --moves":       {terrain.Ground, terrain.Water, terrain.Air},
	"path --directions":  schema.Directions,
	"society --model":    schema.SocietyModels,
	"society --relation": schema.Relations,
}

func flagCompleter(cmd *cobra.Command, f *pflag.Flag) cobra.CompletionFunc {
	placeholder, _ := pflag.UnquoteUsage(f)
	full := cmd.Name() + " --" + f.Name
	return func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		switch {
		case flagChoices[full] != nil:
			return offer(flagChoices[full], typed)
		case full == "ties --rules":
			return offerOrFiles(schema.BeliefPresets, typed)
		case full == "society --set":
			return offerPairs(societySettings("", schema.SocietySettings), typed)
		case f.Name == "set" || f.Name == "versus" || f.Name == "vary":
			return offerPairs(paramSettings(outline(args).Params), typed)
		case f.Name == "data":
			var settings []setting
			for _, name := range outline(args).Data {
				settings = append(settings, setting{name: name, isFile: true})
			}
			return offerPairs(settings, typed)
		case f.Name == "limit":
			var settings []setting
			for _, name := range limit.Names() {
				settings = append(settings, setting{name: name})
			}
			return offerPairs(settings, typed)
		case f.Name == "measure":
			return offer(outline(args).Measures, typed)
		case f.Name == "goal" || f.Name == "minimize" || f.Name == "where":
			names, directive := offer(outline(args).Measures, typed)
			return names, directive | cobra.ShellCompDirectiveNoSpace
		case strings.Contains(placeholder, "DIR"):
			return nil, cobra.ShellCompDirectiveFilterDirs
		case strings.Contains(placeholder, "FILE"):
			return nil, cobra.ShellCompDirectiveDefault
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
}

// offer returns the candidates that start with what has been typed. A candidate may have
// a description after a tab.
func offer(candidates []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(slices.Clone(candidates), func(c string) bool { return !strings.HasPrefix(c, typed) }),
		cobra.ShellCompDirectiveNoFileComp
}

// offerOrFiles leaves the shell to offer files if no candidate fits.
func offerOrFiles(candidates []string, typed string) ([]string, cobra.ShellCompDirective) {
	candidates, _ = offer(candidates, typed)
	return candidates, cobra.ShellCompDirectiveDefault
}

// scenarioNames lists the examples, and the scenarios in the present folder.
func scenarioNames() []string {
	names := examples.Names()
	entries, _ := os.ReadDir(".") // then there are only the examples
	for _, entry := range entries {
		if _, err := scenario.OpenFiles(entry.Name(), limit.Set{}); err == nil && (entry.IsDir() || isYAML(entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// outline reads the scenario that is the first argument, if it can. No script runs.
func outline(args []string) scenario.Outline {
	if len(args) == 0 {
		return scenario.Outline{}
	}
	if builtIn, _ := findScenario(args[0]); builtIn != nil {
		folder, _ := fs.Sub(builtIn, args[0]) // an example's name is a valid path
		return scenario.ReadOutline(scenario.NewFiles(folder, "world.yaml", "", limit.Set{}))
	} else if files, err := scenario.OpenFiles(args[0], limit.Set{}); err == nil {
		return scenario.ReadOutline(files)
	}
	return scenario.Outline{}
}

// A setting is what may stand before the sign in name=value.
type setting struct {
	name, about string
	values      []string
	isFile      bool
}

func paramSettings(params []scenario.Param) (settings []setting) {
	for _, p := range params {
		about := strings.TrimPrefix(fmt.Sprintf("%s; default %v", p.About, p.Default), "; ")
		s := setting{p.Name, about, p.Choices, p.Type == scenario.Path}
		if p.Type == scenario.Bool {
			s.values = []string{"true", "false"}
		}
		settings = append(settings, s)
	}
	return settings
}

func societySettings(prefix string, table schema.Table) (settings []setting) {
	for _, key := range table {
		if section, ok := key.Type.(schema.Table); ok {
			settings = append(settings, societySettings(key.Name+".", section)...)
		} else {
			choices, _ := key.Type.(schema.Choices)
			settings = append(settings, setting{name: prefix + key.Name, about: key.Help, values: choices})
		}
	}
	return settings
}

// offerPairs completes name=value: first the name, and then any values that it is known to take.
func offerPairs(settings []setting, typed string) ([]string, cobra.ShellCompDirective) {
	var candidates []string
	name, value, named := strings.Cut(typed, "=")
	for _, s := range settings {
		switch {
		case !named:
			candidates = append(candidates, cobra.CompletionWithDesc(s.name+"=", s.about))
		case s.name == name && s.isFile:
			return offerPaths(name+"=", value)
		case s.name == name:
			for _, known := range s.values {
				candidates = append(candidates, name+"="+known)
			}
		}
	}
	candidates, directive := offer(candidates, typed)
	if !named {
		directive |= cobra.ShellCompDirectiveNoSpace
	}
	return candidates, directive
}

// offerPaths completes a path that follows a prefix, which not every shell does by itself.
func offerPaths(prefix, typed string) ([]string, cobra.ShellCompDirective) {
	dir := typed[:strings.LastIndexAny(typed, "/"+string(os.PathSeparator))+1]
	entries, _ := os.ReadDir(dir + ".") // then there is nothing to offer
	var candidates []string
	for _, entry := range entries {
		if entry.IsDir() {
			candidates = append(candidates, prefix+dir+entry.Name()+"/")
		} else {
			candidates = append(candidates, prefix+dir+entry.Name())
		}
	}
	candidates, directive := offer(candidates, prefix+typed)
	return candidates, directive | cobra.ShellCompDirectiveNoSpace
}
