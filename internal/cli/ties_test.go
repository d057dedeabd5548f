package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const contactData = "../../../shared/data/contacts/"

// Each rule of the reference tables is a layer.
const referenceRules = `
layers: [all, run3, run10, run60, lunch-run10, work, work-run10, paper-coworker]
interactions:
  - {type: all}
  - {type: run3, min_scans: 3}
  - {type: run10, min_duration: 200s}
  - {type: run60, min_scans: 60}
  - {type: lunch, min_scans: 10, hours: 12:00-14:00}
  - {type: work, hours: &work [08:00-12:00, 14:00-16:00]}
  - {type: long work, min_scans: 10, hours: *work}
  - {type: coworker, min_scans: 60, days: weekdays, hours: 08:00-16:00}
updates:
  all: {all: 1}
  run3: {run3: 1}
  run10: {run10: 1}
  run60: {run60: 1}
  lunch: {lunch-run10: 1}
  work: {work: 1}
  long work: {work-run10: 1}
  coworker: {paper-coworker: 1}
`

// The figures are read from the tables that come with the data.
func TestTiesReproducesTheReferenceFigures(t *testing.T) {
	readme, err := os.ReadFile(contactData + "README.md")
	if err != nil {
		t.Skip("the SocioPatterns logs are not beside the checkout:", err)
	}
	rules := filepath.Join(t.TempDir(), "rules.yaml")
	if err := os.WriteFile(rules, []byte(referenceRules), 0o666); err != nil {
		t.Fatal(err)
	}
	const school, old, recent = "@highschool2013/HighSchool2013_", "@workplace2013/workplace_InVS_", "@workplace2015/workplace_InVS15_"
	const log = school + "proximity_net.csv.gz --start unix+1"
	const friends = log + " --truth " + school + "friendship_network.csv.gz"
	tasks := map[string]string{
		"highschool2013, friend":        friends,
		"highschool2013, friend-mutual": friends + " --mutual",
		"highschool2013, friend-open":   friends + " --everyone",
		"highschool2013, group":         log + " --groups " + school + "metadata.txt",
		"workplace2013, group":          old + "tij.dat.zip --groups " + old + "metadata.txt",
		"workplace2015, group":          recent + "tij.dat.gz --groups " + recent + "metadata.txt",
	}
	compared := 0
	for _, section := range strings.Split(string(readme), "\n### ")[1:] {
		title, _, _ := strings.Cut(section, "\n")
		line := "ties --scan 20s " + strings.ReplaceAll(tasks[title], "@", contactData) + " --rules"
		layers := answer(t, line, rules)["layers"].([]any)
		builtIn := answer(t, line, "paper2")["layers"].([]any)[1].(map[string]any)
		builtIn["name"] = "paper-coworker"
		for _, layer := range append(layers, builtIn) {
			l := layer.(map[string]any)
			if !strings.Contains(section, fmt.Sprintf("| %s |", l["name"])) {
				continue
			}
			compared++
			for _, got := range []string{
				fmt.Sprintf("\n%.0f scored nodes, %.0f true edges, chance %.3f.", l["people"], l["true_edges"], l["chance"]),
				fmt.Sprintf("| %s | %.0f | %.0f | %.0f | %.3f | %.3f | %.3f | %.3f |",
					l["name"], l["rows"], l["edges"], l["hits"], l["quality"], l["quality_all"], l["coverage"], l["recall"]),
			} {
				if !strings.Contains(section, got) {
					t.Errorf("%s does not have %s", title, got)
				}
			}
		}
	}
	if compared != 38+4 {
		t.Errorf("compared %d rows", compared)
	}
}
