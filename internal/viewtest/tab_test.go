package viewtest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// The tests share one Chromium, which is started when the first needs it.
var (
	quitChromium = func() {}
	chromium     = sync.OnceValues(func() (context.Context, error) {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.WSURLReadTimeout(2*time.Minute))
		if os.Getuid() == 0 {
			options = append(options, chromedp.NoSandbox)
		}
		allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, quit := chromedp.NewContext(allocator)
		quitChromium = func() { quit(); free() }
		return ctx, chromedp.Do(ctx)
	})
)

// A tab is the viewer, open in Chromium. Any error in its console fails the test.
type tab struct {
	*viewing
	ctx context.Context
}

func view(t testing.TB, args ...string) tab {
	t.Helper()
	if _, err := exec.LookPath("chromium"); err != nil {
		t.Skip("chromium is not installed")
	}
	shared, err := chromium()
	check(t, err)
	ctx, closeTab := chromedp.NewContext(shared)
	server := serve(t, args...)
	messages, listened := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(listened)
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Type == "error") && t.Context().Err() == nil {
				t.Errorf("the console has: %s (%s:%d)", m.Text, m.URL, m.Line+1)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); <-listened })
	p := tab{server, ctx}
	p.do(chromedp.EmulateViewport(1280, 800))
	p.theme("light")
	p.do(chromedp.Navigate(server.url))
	p.await(`$("#time").textContent || $("body.society")`)
	return p
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 2*time.Minute)
	defer cancel()
	check(p.t, chromedp.Do(ctx, steps...))
}

func (p tab) theme(name string) {
	p.t.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: name}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
	check(p.t, err)
}

// eval returns the value of some JavaScript, in which $ finds an element.
func eval[T any](p tab, script string) T {
	p.t.Helper()
	script = `(async ($) => { return ` + script + ` })((selector) => document.querySelector(selector))`
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	check(p.t, err)
	return value
}

// eventually waits until a condition holds.
func (p tab) eventually(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(40 * time.Millisecond) {
		if time.Now().After(deadline) || p.t.Failed() {
			p.t.Fatalf("gave up waiting for %s; the page says:\n%s", what, eval[string](p, "document.body.innerText"))
		}
	}
}

func (p tab) await(script string) {
	p.t.Helper()
	p.eventually(script, func() bool { return eval[bool](p, "Boolean("+script+")") })
}

// awaitText waits until an element shows some text.
func (p tab) awaitText(selector, text string) {
	p.t.Helper()
	p.await(fmt.Sprintf(`$(%q)?.checkVisibility() && $(%[1]q).innerText.includes(%q)`, selector, text))
}

// clickAt clicks at some shares of an element's width and height, once it can be clicked.
func (p tab) clickAt(selector string, across, down float64) {
	p.t.Helper()
	p.await(fmt.Sprintf(`$(%q)?.checkVisibility() && !$(%[1]q).disabled`, selector))
	box := eval[struct{ X, Y, Width, Height float64 }](p,
		fmt.Sprintf(`$(%q).scrollIntoView({block: "nearest"}), $(%[1]q).getBoundingClientRect().toJSON()`, selector))
	p.do(chromedp.MouseClickXY(box.X+across*box.Width, box.Y+down*box.Height))
}

func (p tab) click(selector string) { p.t.Helper(); p.clickAt(selector, 0.5, 0.5) }

func (p tab) press(keys string) { p.t.Helper(); p.do(chromedp.KeyEvent(keys)) }

// set gives a field a value, as a user's change would.
func (p tab) set(selector, value string) {
	p.t.Helper()
	eval[bool](p, fmt.Sprintf(`$(%q).value = %q, ["input", "change"].every((type) => $(%[1]q).dispatchEvent(new Event(type, {bubbles: true})))`,
		selector, value))
}

// scrub drags the scrubber to a time, and waits until the page shows it.
func (p tab) scrub(seconds float64) {
	p.t.Helper()
	p.set("#scrubber", strconv.FormatFloat(seconds, 'f', -1, 64))
	p.eventually(fmt.Sprint("the time ", seconds), func() bool { return p.ask("state")["time"] == seconds })
	p.await(fmt.Sprintf(`$("#play").ariaLabel === "Play" && parseFloat($("#scrubber").style.getPropertyValue("--now")).toFixed(3) ===
		(100 * (%v - $("#scrubber").min) / ($("#scrubber").max - $("#scrubber").min)).toFixed(3)`, seconds))
}

// awaitColour waits until the canvas has a colour at some shares of its width and height.
func (p tab) awaitColour(across, down float64, red, green, blue int) {
	p.t.Helper()
	p.await(fmt.Sprintf(`$("#canvas").getContext("2d").getImageData(%v * $("#canvas").width, %v * $("#canvas").height, 1, 1).data.join() === "%d,%d,%d,255"`,
		across, down, red, green, blue))
}

// download clicks something, and returns the path of the file that comes of it.
func (p tab) download(selector, name string) string {
	p.t.Helper()
	dir := p.t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	check(p.t, err)
	p.click(selector)
	path := filepath.Join(dir, name)
	p.eventually(path, func() bool { info, err := os.Stat(path); return err == nil && info.Size() > 0 })
	return path
}
