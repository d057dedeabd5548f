//go:build hosts

package hosttest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A tab is a page in a headless Chromium. Any error in its console fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// visit opens a folder's index.html. It is served below the root, as a shared host would.
func visit(t *testing.T, dir string) tab {
	host := httptest.NewServer(http.StripPrefix("/some/where", http.FileServer(http.Dir(dir))))
	t.Cleanup(host.Close)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WindowSize(1280, 800),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.StartTimeout(2*time.Minute))
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	check(t, chromedp.Do(ctx))

	console, quiet := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(quiet)
		for message, err := range console {
			if err == nil && message.IsException() || message.Type == chromedp.ConsoleError {
				t.Errorf("the console has %v", message)
				cancel()
			}
		}
	}()
	t.Cleanup(func() { cancel(); <-quiet })
	check(t, chromedp.Do(ctx, chromedp.Navigate(host.URL+"/some/where/")))
	return tab{t, ctx}
}

// call returns the text that a JavaScript function gives, which may be async.
func (p tab) call(function string, args ...any) string {
	p.t.Helper()
	list, err := json.Marshal(append([]any{}, args...))
	check(p.t, err)
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](fmt.Sprintf("(%s)(...%s)", function, list), chromedp.EvalAwaitPromise))
	check(p.t, err)
	return text
}

// await waits for a JavaScript expression to hold.
func (p tab) await(condition string) {
	p.t.Helper()
	p.call(`async () => { while (!(` + condition + `)) await new Promise((resolve) => setTimeout(resolve, 100)); return "" }`)
}

func TestWebChromiumRunsTheExampleAndPlaysTheVillage(t *testing.T) {
	t.Parallel()
	page := visit(t, npmProject(t))
	page.await(`document.querySelector("p").textContent !== "Click to walk."`)
	play, err := os.ReadFile(playFile)
	check(t, err)
	checkDigest(t, page.call(`async (text) => {
		const [{ start }, { play }] = await Promise.all([import("folkwork"), import("./play.js")]);
		return play(await start(), "village", text);
	}`, string(play)))
}

// exported visits the site that "folk export" writes, once it has its world.
func exported(t *testing.T, args ...string) tab {
	site, wasm := t.TempDir(), filepath.Join(npmProject(t), "node_modules/folkwork/folk.wasm")
	run(t, "", folk(t), append([]string{"export", "--wasm", wasm, "--out", site}, args...)...)
	page := visit(t, site)
	page.await(`document.querySelector("#time").textContent !== ""`)
	return page
}

func TestWebAnExportedSitePlays(t *testing.T) {
	t.Parallel()
	page := exported(t, "village", "--set", "people=60", "--until", "2h")
	before := page.call(`() => document.querySelector("#scrubber").value`)
	if title := page.call(`() => document.title`); !strings.Contains(title, "Village") {
		t.Errorf("the page's title is %q", title)
	}
	page.call(`() => (document.querySelector("#play").click(), "")`)
	page.await(`Number(document.querySelector("#scrubber").value) > 60 + ` + before)
	page.await(`new Set(new Uint32Array(document.querySelector("#canvas").getContext("2d").getImageData(0, 0, 900, 600).data.buffer)).size > 50`)
	if file := os.Getenv("FOLK_SCREENSHOT"); file != "" {
		picture, err := chromedp.Run(page.ctx, chromedp.CaptureScreenshot())
		check(t, errors.Join(err, os.WriteFile(file, picture, 0o666)))
	}
}

func TestWebAnExportedSiteAgreesWithTheCommand(t *testing.T) {
	t.Parallel()
	var want struct {
		Measures struct {
			Wins struct{ Mean float64 } `json:"hero_wins"`
		}
	}
	scenario := []string{"duel", "--seed", "7", "--set", "hp=9"}
	check(t, json.Unmarshal([]byte(run(t, "", folk(t), append([]string{"estimate", "--runs", "300", "--json"}, scenario...)...)), &want))

	got := exported(t, scenario...).call(`async () => {
		const { request } = await (await import("./transport.js")).connect();
		const refusal = await request("nonsense").catch((error) => error.code);
		await request("run");
		await request("estimate", { runs: 300 });
		let study;
		do study = await request("study"); while (study.running);
		const wins = study.result.measures.find((measure) => measure.name === "hero_wins");
		return [refusal, (await request("digest")).digest, wins.mean].join(" ");
	}`)
	if want := fmt.Sprint("unknown_op ", plainDigest(t, scenario...), " ", want.Measures.Wins.Mean); got != want {
		t.Errorf("the site gives %q, and the command %q", got, want)
	}
}
