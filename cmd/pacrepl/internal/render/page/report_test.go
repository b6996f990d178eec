package page_test

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

// The page of a report is package plot's. It is tested here, where the browser is.
func TestAReportReadsInTheDarkOnAPhone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.html")
	scenetest.Pacrepl(t, "report", "../../report/testdata/released.jsonl", "--html", path)
	page := open(t, startChromium(t), path)
	page.expectText("#verdict", "astar with manhattan won")
	page.expectText("#pair td", "hard|1,480|limit at 20,000")
	page.expectText("#failures td", "hard|wastar with manhattan, weight 3|mismatch: found 30, expected 26")
	page.expectText("#sources", "released.jsonl")

	page.do(chromedp.EmulateViewport(390, 844), chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
		_, err := cdp.Call(ctx, target, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark})
		return err
	}))
	page.expectTrue("innerWidth == 390 && document.documentElement.scrollWidth <= 390")
	page.expectTrue(`{
		const brightness = (colour) => colour.match(/\d+/g).slice(0, 3).reduce((sum, part) => sum + part / 765, 0);
		const letters = [...document.querySelectorAll("svg text")].map((e) => getComputedStyle(e).fill);
		const prose = [...document.querySelectorAll("p, td")].map((e) => getComputedStyle(e).color);
		brightness(getComputedStyle(document.body).backgroundColor) < 0.2 &&
			letters.length > 0 && [...letters, ...prose].every((colour) => brightness(colour) > 0.6)
	}`)
}
