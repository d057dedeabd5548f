package society

import (
	"os"
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/yamlfile"
)

func TestTheManualIsTrue(t *testing.T) {
	manual := string(must(os.ReadFile("../docs/society.md")))
	_, example, _ := strings.Cut(manual, "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	s := generateFrom(t, must(readConfig(example)), Options{Seed: 1})
	if audit(t, s); person(s, 4).Career != "wizard" {
		t.Errorf("the example made %+v", person(s, 4))
	}
	advance(t, s, 22)
	before := s.Len()
	if advance(t, s, 2); s.Len() > before*4/5 {
		t.Errorf("the plague left %d of %d", s.Len(), before)
	}

	preset := s.spec.Source.Layers[0]
	for _, section := range must(yamlfile.Parse(preset.Name, preset.Text)).Entries() {
		keys := []string{section.Name}
		if strings.Contains(manual, "`"+section.Name+".") {
			keys = nil
			for _, e := range section.Value.Entries() {
				keys = append(keys, e.Name)
			}
		}
		for _, key := range keys {
			if !strings.Contains(manual, key+"`") {
				t.Errorf("the manual leaves out %s under %s", key, section.Name)
			}
		}
	}
}
