package page_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startChromium(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1400, 1000), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopAllocator)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	must(t, chromedp.Do(browser))
	return browser
}

type tab struct {
	*testing.T
	ctx context.Context
}

// open shows a file, and fails the test if the page ever writes to the console.
func open(t *testing.T, browser context.Context, path string) tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	opened, messages := tab{t, ctx}, chromedp.Console(ctx)
	t.Cleanup(func() {
		defer closeTab()
		const lastWord = "the test is over"
		opened.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("console.log(%q)", lastWord)))
		for message, err := range messages {
			if must(t, err); message.Text == lastWord {
				return
			}
			t.Errorf("console: %s", message)
		}
	})
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	opened.do(chromedp.Navigate(address.String()))
	return opened
}

// openCommand shows the page of a command line, and returns its JSON too.
func openCommand(t *testing.T, browser context.Context, args ...string) (tab, []byte) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	result := scenetest.Pacrepl(t, append(args, "--json", "--html", path)...)
	return open(t, browser, path), result
}

func (t tab) do(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	must(t.T, chromedp.Do(t.ctx, actions...))
}

func evaluate[T any](t tab, format string, args ...any) T {
	t.Helper()
	value, err := chromedp.Run(t.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	must(t.T, err)
	return value
}

func (t tab) text(selector string) string {
	t.Helper()
	return evaluate[string](t, `[...document.querySelectorAll(%q)].map(e => e.textContent).join("|")`, selector)
}

func (t tab) expectText(selector, wanted string) {
	t.Helper()
	if got := t.text(selector); !strings.Contains(got, wanted) {
		t.Errorf("%s reads %q, which lacks %q", selector, got, wanted)
	}
}

func (t tab) expectShown(selector string, wanted int) {
	t.Helper()
	const count = `[...document.querySelectorAll(%q)].filter(e => getComputedStyle(e).display != "none").length`
	if got := evaluate[int](t, count, selector); got != wanted {
		t.Errorf("%d of %s are shown, not %d", got, selector, wanted)
	}
}

// expectTiles counts the outlines in some paths.
func (t tab) expectTiles(selector string, wanted int) {
	t.Helper()
	const count = `[...document.querySelectorAll(%q)].map(e => e.getAttribute("d")).join().split("M").length - 1`
	if got := evaluate[int](t, count, selector); got != wanted {
		t.Errorf("%s covers %d tiles, not %d", selector, got, wanted)
	}
}

func (t tab) slideTo(time int) {
	t.Helper()
	evaluate[bool](t, `{ const slider = document.getElementById("slider"); slider.value = %d; slider.dispatchEvent(new Event("input")) }`, time)
}

// centre scrolls to something, and says where it then is.
func (t tab) centre(selector string) (x, y float64) {
	t.Helper()
	at := evaluate[[2]float64](t, `{
		const target = document.querySelector(%q);
		target.scrollIntoView({ block: "center", inline: "center" });
		const box = target.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2]
	}`, selector)
	return at[0], at[1]
}

func (t tab) hover(selector string) {
	t.Helper()
	x, y := t.centre(selector)
	t.do(chromedp.MouseEvent("mouseMoved", x, y))
}

func (t tab) click(selector string) {
	t.Helper()
	t.do(chromedp.MouseClickXY(t.centre(selector)))
}

func (t tab) waitFor(condition string) {
	t.Helper()
	_, err := chromedp.Run(t.ctx, chromedp.Poll[bool](condition, chromedp.WithPollingInterval(20*time.Millisecond)))
	must(t.T, err)
}

func (t tab) expectTrue(condition string) {
	t.Helper()
	if !evaluate[bool](t, "%s", condition) {
		t.Errorf("it is not so that %s", condition)
	}
}
