package notices_test

import (
	"strings"
	"testing"

	"github.com/folkwork/folkwork/internal/notices"
)

func TestOnlyWhatIsBuiltInIsNoticed(t *testing.T) {
	text, err := notices.Of("../yamlfile")
	if err != nil {
		t.Fatal(err)
	}
	for module, want := range map[string]int{
		"github.com/folkwork/folkwork": 1, "go.yaml.in/yaml/v4": 1, "modernc.org/sqlite": 0,
	} {
		if got := strings.Count(string(text), "==== "+module+": LICENSE\n"); got != want {
			t.Errorf("%s is noticed %d times, want %d", module, got, want)
		}
	}
}
