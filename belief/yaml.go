package belief

import (
	"bytes"
	"embed"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/folkwork/folkwork/internal/problem"
	"github.com/folkwork/folkwork/internal/schema"
	"github.com/folkwork/folkwork/internal/textfile"
	"github.com/folkwork/folkwork/internal/yamlfile"
	"github.com/folkwork/folkwork/limit"
)

const (
	maxRules = 1000
)

//go:embed presets/*.yaml
var presets embed.FS

// Presets returns the names that [Preset] knows.
func Presets() []string { return slices.Clone(schema.BeliefPresets) }

// Preset returns a built-in Config, which leaves Scan to the caller. Both have the
// layers friendship and coworkers. In "paper1" every contact counts for both; in
// "paper2" long ones count, for the first on weekend evenings and for the second in
// office hours.
func Preset(name string) (Config, error) {
	text, err := presets.ReadFile("presets/" + name + ".yaml")
	if err != nil {
		return Config{}, fmt.Errorf("there are no built-in rules %q%s", name, problem.Hint(name, Presets()))
	}
	return ReadConfig(name, bytes.NewReader(text))
}

// ReadConfig reads rules in YAML, and reports every fault with its line. The file
// may leave Scan to the caller. The name is for errors.
func ReadConfig(name string, r io.Reader) (Config, error) {
	text, err := textfile.Read(name, r)
	if err != nil {
		return Config{}, err
	}
	root, err := yamlfile.ParseWithin(name, text, limit.Of(r))
	if err != nil {
		return Config{}, err
	}
	schema.Beliefs.CheckKeys(root)
	s := section{root, "", map[string]yamlfile.Node{}}
	c := s.config()
	c.check(func(path, message string) { s.nodes[path].Fail("%s", message) })
	if root.Err() == nil {
		schema.Beliefs.CheckValues(root)
	}
	if err := root.Err(); err != nil {
		return Config{}, err
	}
	return c, nil
}

// A section is a node that notes its path, by which Config.check names a fault.
type section struct {
	yamlfile.Node
	path  string
	nodes map[string]yamlfile.Node
}

// child notes that faults of n, which s holds under key, are to be shown at place.
func (s section) child(key any, n, place yamlfile.Node) section {
	path := strings.TrimPrefix(fmt.Sprint(s.path, ".", key), ".")
	s.nodes[path] = place
	return section{n, path, s.nodes}
}

func (s section) get(key string) section {
	n := s.Get(key)
	return s.child(key, n, n)
}

func (s section) config() Config {
	c := Config{Scan: s.get("scan").length(), Gap: s.get("gap").zeroOrLength(), Layers: s.get("layers").layers()}

	calendar := s.get("calendar")
	c.Calendar.Day = calendar.get("day").length()
	if start := calendar.get("start"); !start.Absent() {
		var err error
		c.Calendar.Start, err = ParseStart(start.Text())
		start.report(err)
	}

	interactions := s.get("interactions")
	for i, item := range interactions.Items() {
		if i == maxRules {
			item.Fail("there may be at most %d rules", maxRules)
			break
		}
		c.Interactions = append(c.Interactions, interactions.child(i, item, item).rule())
	}
	updates := s.get("updates")
	for i, e := range updates.Entries() {
		c.Updates = append(c.Updates, Type{e.Name, updates.child(i, e.Value, e.Key).effects()})
	}

	m := s.get("memory")
	c.Memory = Memory{m.get("attention").count(), m.get("channels").count(), m.get("ties").count(), m.get("rumours").count()}
	h := s.get("hearsay")
	c.Hearsay = Hearsay{h.get("trust").Number(0), h.get("layer").Text(), h.get("full").positive(), h.get("max_hops").count()}
	return c
}

// layers reads a list of names, or a mapping from names to their settings.
func (s section) layers() (layers []LayerConfig) {
	var entries []yamlfile.Entry
	if s.IsList() {
		for _, item := range s.Items() {
			entries = append(entries, yamlfile.Entry{Name: item.Text(), Key: item, Value: item.Get("")})
		}
	} else {
		entries = s.Entries()
	}
	for i, e := range entries {
		l := s.child(i, e.Value, e.Key)
		layers = append(layers, LayerConfig{e.Name, l.get("half_life").length(), l.get("faint").positive(), l.get("limit").positive()})
	}
	return layers
}

func (s section) rule() Rule {
	r := Rule{
		Type: s.get("type").Text(), MinScans: s.get("min_scans").count(), MinMeetings: s.get("min_meetings").count(), Once: s.get("once").Bool(false),
		MinDuration: s.get("min_duration").zeroOrLength(), MaxDuration: s.get("max_duration").length(),
		Attitude: s.get("attitude").bounds(), Response: s.get("response").bounds(),
	}
	if r.Type == "" {
		s.get("type").Fail("a rule needs a type, which is one of the names under updates")
	}
	s.get("days").each(func(text string) error {
		days, err := ParseDays(text)
		r.Days = append(r.Days, days...)
		return err
	})
	s.get("hours").each(func(text string) error {
		hours, err := ParseHours(text)
		if err == nil {
			r.Hours = append(r.Hours, hours)
		}
		return err
	})
	return r
}

func (s section) effects() (effects []Effect) {
	for i, e := range s.Entries() {
		if n := s.child(i, e.Value, e.Key); n.IsMap() {
			effects = append(effects, Effect{e.Name, n.Get("forward").Number(0), n.Get("back").Number(0), n.Get("observer").Number(0)})
		} else {
			if n.Absent() {
				e.Key.Fail("give the amount to add, as in {%s: 1}", e.Name)
			}
			effects = append(effects, Effect{Layer: e.Name, Forward: n.Number(0)})
		}
	}
	return effects
}

// each reads the items of a list, or of text parted by commas.
func (s section) each(read func(text string) error) {
	items := []yamlfile.Node{s.Node}
	if s.Absent() {
		return
	} else if s.IsList() {
		if items = s.Items(); len(items) == 0 {
			s.Fail("an empty list would let nothing pass; leave the key out to let everything pass")
		}
	}
	for _, item := range items {
		for text := range strings.SplitSeq(item.Text(), ",") {
			section{Node: item}.report(read(text))
		}
	}
}

func (s section) report(err error) {
	if err != nil {
		s.Fail("%v", err)
	}
}

func (s section) bounds() *Range {
	if s.Absent() {
		return nil
	}
	return &Range{s.Get("min").Number(math.Inf(-1)), s.Get("max").Number(math.Inf(1))}
}

// positive, count and length refuse a zero, which in a Config would mean the default.
func (s section) positive() float64 {
	if s.Number(1) <= 0 {
		s.Fail("this must be above 0, or left out")
	}
	return s.Number(0)
}

func (s section) count() int {
	if s.positive() > math.MaxInt32 {
		s.Fail("this is too large")
	}
	return s.Int(0)
}

func (s section) length() int64 {
	t := s.zeroOrLength()
	if t == 0 && !s.Absent() {
		s.Fail("this must be longer than 0, or left out")
	}
	return t
}

var lengthPattern = regexp.MustCompile(`^(\d+\.?\d*|\.\d+) *(us|ms|min|[smhdw]) *`)

// zeroOrLength reads seconds, or numbers with units such as 1h30m.
func (s section) zeroOrLength() int64 {
	units := map[string]float64{"us": 1, "ms": 1000, "s": Second, "m": Minute, "min": Minute, "h": Hour, "d": Day, "w": week}
	seconds, isNumber := s.Scalar().(float64)
	total := float64(seconds * Second)
	for rest := s.Text(); !isNumber && rest != ""; {
		part := lengthPattern.FindStringSubmatch(rest)
		if part == nil {
			total = math.NaN()
			break
		}
		n, _ := strconv.ParseFloat(part[1], 64)
		total, rest = total+float64(n*units[part[2]]), rest[len(part[0]):]
	}
	if !(total >= 0 && total <= maxLength) {
		s.Fail("%q is not a length of time up to 1,000 years; write it like 90, 250ms, 5m, 2h or 3d", s.Text())
		return 0
	}
	return int64(math.Round(total))
}
