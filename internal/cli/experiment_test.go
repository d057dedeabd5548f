package cli_test

import (
	"database/sql"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestTuningTheDuel(t *testing.T) {
	const tune = "tune duel --vary cheat=0:1:0.05 --goal"
	if got := answer(t, tune, "hero_wins >= 0.75"); got["found"] != true || got["decided"] != true || got["value"] != 0.6 {
		t.Errorf("for 0.75: %v", got)
	}
	if got := answer(t, tune, "hero_wins >= 0.9"); got["found"] != false || got["decided"] != true || math.Abs(got["mean"].(float64)-0.865) > 0.015 {
		t.Errorf("for 0.9: %v", got)
	}
	if got := answer(t, tune, "hero_wins >= 0.75", "--max-runs", "500"); got["decided"] != false {
		t.Errorf("with few runs: %v", got)
	}
}

func TestFitRecoversTheClinicsParams(t *testing.T) {
	const clinic = " clinic --set patients=1500 "
	truth := answer(t, "estimate"+clinic+"--runs 100 --seed 9 --set service=0.014 --set patience=300")["measures"].(map[string]any)
	mean := func(name string) float64 { return truth[name].(map[string]any)["mean"].(float64) }
	got := answer(t, "fit"+clinic+"--runs 4 --max-points 120 --vary service=0.008:0.03 --vary patience=60:1200 --minimize",
		fmt.Sprintf("(mean_wait / %v - 1)^2 + (gave_up / %v - 1)^2", mean("mean_wait"), mean("gave_up")))
	best := got["params"].(map[string]any)
	if t.Log(best, got["open"]); math.Abs(best["service"].(float64)/0.014-1) > 0.1 || math.Abs(best["patience"].(float64)/300-1) > 0.15 {
		t.Error("the fit is off")
	}
}

func TestFitsExpressionIsOverMeans(t *testing.T) {
	got := answer(t, "fit duel --vary cheat=0:1 --runs 1000 --max-points 40 --minimize", "(hero_wins - 0.75)^2")
	if cheat := got["params"].(map[string]any)["cheat"].(float64); math.Abs(cheat-0.57) > 0.08 {
		t.Errorf("the hero wins 75%% at 0.57, not %v", cheat)
	}
}

func TestFoundSeedsReplay(t *testing.T) {
	for _, where := range []string{"hero_wins and hero_hp < 1", "hero_wins == true and not (hero_hp >= 1)", "hero_wins == 1 and math.floor(hero_hp) == 0 and stages ~= nil"} {
		seeds := answer(t, "find duel --count 3 --where", where)["seeds"].([]any)
		for _, seed := range seeds {
			m := answer(t, fmt.Sprintf("run duel --seed %.0f", seed))["measures"].(map[string]any)
			if m["hero_wins"] != 1.0 || m["hero_hp"].(float64) >= 1 {
				t.Errorf("%s: seed %.0f gives %v", where, seed, m)
			}
		}
		if len(seeds) != 3 {
			t.Errorf("%s: %v", where, seeds)
		}
	}
}

func TestPairedSeedsSharpenAComparison(t *testing.T) {
	got := answer(t, "estimate duel --measure hero_wins --width 0.02 --versus cheat=0.1")
	d := got["difference"].(map[string]any)["hero_wins"].(map[string]any)
	const unpaired = 2 * 0.25 * (1.96 / 0.01) * (1.96 / 0.01)
	if d["low"].(float64) <= 0 || d["high"].(float64)-d["low"].(float64) > 0.02 || got["runs"].(float64) > unpaired/3 {
		t.Errorf("%v after %v runs", d, got["runs"])
	}
}

const sweep = "sweep duel --vary cheat=0:1:0.5 --vary hp=2,3 --runs 4 --out"

func TestASweepGoesOnFromAnyByte(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	answer(t, sweep, path)
	whole, _ := os.ReadFile(path)
	for cut := 0; cut <= len(whole); cut += 7 {
		if err := os.WriteFile(path, whole[:cut], 0o666); err != nil {
			t.Fatal(err)
		}
		answer(t, sweep, path, "--workers", fmt.Sprint(1+cut%3))
		if again, _ := os.ReadFile(path); string(again) != string(whole) {
			t.Fatalf("from byte %d:\n%s", cut, again)
		}
	}
	header, rows, _ := strings.Cut(string(whole), "\n")
	var joined string
	for shard := range 5 {
		part := fmt.Sprint(path, shard, ".csv")
		answer(t, sweep, part, "--shard", fmt.Sprint(shard+1, "/5"))
		data, _ := os.ReadFile(part)
		joined += strings.TrimPrefix(string(data), header+"\n")
	}
	if joined != rows || strings.Count(rows, "\n") != 24 {
		t.Errorf("the shards are\n%s\nand the whole is\n%s", joined, rows)
	}
}

func TestAKilledSweepLosesAndDoublesNoRow(t *testing.T) {
	const long = "sweep duel --vary cheat=0:1:0.5 --runs 20000 --out"
	dir := t.TempDir()
	for _, name := range []string{"rows.csv", "a b?c.db"} {
		path := filepath.Join(dir, name)
		cmd := exec.Command("folk", append(strings.Fields(long), path, "--workers", "1")...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for range 2000 {
			if info, err := os.Stat(path); err == nil && info.Size() > 100_000 {
				break
			}
			time.Sleep(5 * time.Millisecond)
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		t.Log(answer(t, long, path))
	}
	db, err := sql.Open("sqlite", "file:"+filepath.ToSlash(dir)+"/a%20b%3Fc.db")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var rows, last, wins int
	if err := db.QueryRow("SELECT count(*), max(run), sum(hero_wins) FROM runs").Scan(&rows, &last, &wins); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(filepath.Join(dir, "rows.csv"))
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
	for i, line := range lines {
		if cells := strings.Split(line, ","); cells[0] != fmt.Sprint(i+1) {
			t.Fatalf("row %d is %s", i+1, line)
		} else if cells[7] == "1" {
			wins--
		}
	}
	if rows != 60_000 || last != rows || len(lines) != rows || wins != 0 {
		t.Errorf("%d and %d rows, whose wins differ by %d", rows, len(lines), wins)
	}
}
