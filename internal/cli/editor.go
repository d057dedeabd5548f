package cli

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/folkwork/folkwork/internal/atomicfile"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/words"
	"github.com/folkwork/folkwork/internal/yamlfile"
)

func (a *app) editorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "editor [DIR]", Short: "Write or refresh the help for editors in a folder", Args: cobra.MaximumNArgs(1),
		Long: "Write or refresh the help for editors in a folder: the present one by default.\n\n" +
			"It replaces what is in " + helpFolder + ", writes " + luaSettingsFile + " if there is none, and starts each\n" +
			"scenario, society and file of belief rules with a comment that names its JSON Schema.",
		Example: "  folk editor mytown",
		RunE: func(_ *cobra.Command, args []string) error {
			dir := append(args, ".")[0]
			files, err := missingHelp(dir)
			if err != nil {
				return err
			}
			written, err := writeFiles(dir, files)
			if err != nil {
				return err
			}
			return a.printWritten(dir, written, "")
		},
	}
}

const helpFolder, luaSettingsFile = ".folk", ".luarc.json"

// luaSettings point the Lua language server at the words. It cannot know a scenario's kinds,
// or that an agent may stand for x and y, so those checks are left to folk check.
const luaSettings = `{
  "runtime.version": "Lua 5.1",
  "runtime.builtin": {"coroutine": "disable", "debug": "disable", "io": "disable", "os": "disable"},
  "workspace.library": [".folk"],
  "diagnostics.disable": ["undefined-global", "lowercase-global", "missing-parameter", "redundant-parameter"]
}
`

func schemaFile(f schema.Format) string { return helpFolder + "/" + f.Name + ".schema.json" }

// editorHelp returns the files that editors read, by path.
func editorHelp() map[string][]byte {
	files := map[string][]byte{luaSettingsFile: []byte(luaSettings), helpFolder + "/words.lua": []byte(words.Annotations())}
	for _, f := range schema.Formats {
		files[schemaFile(f)] = f.JSON()
	}
	return files
}

// missingHelp returns the files to write into a folder that is in use.
func missingHelp(dir string) (map[string][]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("there is no folder %s to write into; 'folk new' starts one", dir)
	}
	files := editorHelp()
	for _, entry := range entries {
		if name := entry.Name(); name == luaSettingsFile {
			delete(files, name) // the user may have changed it
		} else if entry.Type().IsRegular() && isYAML(name) {
			text, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			} else if linked := withSchemaLine(name, text); len(linked) > len(text) {
				files[name] = linked
			}
		}
	}
	return files, nil
}

func isYAML(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(name)))
}

// withSchemaLine starts a YAML file with the comment that tells an editor its schema. It
// leaves alone one that has such a comment, is of no format of ours, or is in UTF-16.
func withSchemaLine(name string, text []byte) []byte {
	const comment = "# yaml-language-server: $schema="
	rest, _ := bytes.CutPrefix(text, []byte("\uFEFF"))
	if bytes.Contains(rest, []byte(comment)) || bytes.ContainsRune(rest, 0) {
		return text
	}
	format, known := schema.Formats[0], strings.HasPrefix(strings.ToLower(name), "world.y")
	if !known {
		root, err := yamlfile.Parse(name, string(rest))
		if format, known = schema.FormatOf(root); err != nil || !known {
			return text
		}
	}
	end := "\n"
	if bytes.Contains(rest, []byte("\r\n")) {
		end = "\r\n"
	}
	return slices.Concat(text[:len(text)-len(rest)], []byte(comment+schemaFile(format)+end), rest)
}

// writeFiles writes files into a folder, and returns their paths.
func writeFiles(dir string, files map[string][]byte) (paths []string, err error) {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths, atomicfile.WriteTree(dir, names, files)
}

func (a *app) printWritten(dir string, paths []string, advice string) error {
	return a.print(object{{"folder", dir}, {"files", paths}}, func(w io.Writer) {
		for _, path := range paths {
			fmt.Fprintln(w, "wrote", path)
		}
		fmt.Fprint(w, advice)
	})
}
