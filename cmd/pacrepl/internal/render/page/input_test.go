package page_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

func spacePlaysAfterClick(t *testing.T, browser context.Context) {
	page, _ := openCommand(t, browser, "run", "puzzle")
	for _, control := range []string{"#first", "#step", ".zoom-in", "summary"} {
		page.do(chromedp.KeyEvent(kb.End))
		page.click(control)
		page.do(chromedp.KeyEvent(" "))
		page.expectText("#play", "Pause")
		page.do(chromedp.KeyEvent(" "))
		page.expectText("#play", "Play")
	}
	page.click("#first")
	page.do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Tab + "  "))
	page.expectText(".progress", "Searching: 2 expanded")
	page.expectText("#play", "Play")
}

func spaceStopsWalk(t *testing.T, browser context.Context) {
	page, _ := openCommand(t, browser, "run", "corners")
	page.click(".walk button")
	page.waitFor(`document.querySelector(".walk input").value > 0`)
	page.do(chromedp.KeyEvent(" "))
	page.expectText(".walk button", "Walk the plan")
	page.expectText("#play", "Play")
	page.expectTrue(`document.querySelector(".walk input").value > 0`)
}

func nothingMoves(t *testing.T, browser context.Context) {
	page, _ := openCommand(t, browser, "compare", "corners", "-H", "manhattan,tour")
	const boxes = `[...document.querySelectorAll("nav > *, .run, .run > *")]
		.map(e => [e.offsetLeft, e.offsetWidth, e.offsetHeight]).join(" ")`
	page.waitFor(`document.querySelector(".stage").style.height != ""`)
	before := evaluate[string](page, boxes)
	page.do(chromedp.KeyEvent(" "))
	page.waitFor(`document.getElementById("slider").value > 3`)
	if after := evaluate[string](page, boxes); after != before {
		t.Errorf("the page moved from\n%s\nto\n%s", before, after)
	}
}

// dotsAnswer points at the plan's dots as they are, and at a sample of the rest once they are zoomed apart.
func dotsAnswer(t *testing.T, browser context.Context) {
	scenetest.SkipUnlessThorough(t)
	page, _ := openCommand(t, browser, "run", "puzzle")
	pointAt := func(selector string, stride int) {
		indexes := evaluate[[]int](page, `[...document.querySelectorAll(%q)].map(e => +e.dataset.entry)`, selector)
		if len(indexes) < 30 {
			t.Fatalf("there are only %d of %s", len(indexes), selector)
		}
		for i := 0; i < len(indexes); i += stride {
			page.hover(fmt.Sprintf(`.dot[data-entry="%d"] .body`, indexes[i]))
			const board = `JSON.parse(document.getElementById("replays").textContent)[0].entries[%d][6][0]`
			page.expectText("#tooltip pre", evaluate[string](page, board, indexes[i]))
		}
	}
	pointAt(".dot.on-plan", 1)
	for range 5 {
		page.click(".zoom-in")
	}
	pointAt(".dot:not(.on-plan)", 199)
	page.expectText(".boards .entry:last-child", "g 31 · h 0 · f 31")
}

func mazeZooms(t *testing.T, browser context.Context) {
	page, _ := openCommand(t, browser, "run", "grid")
	page.expectShown(".stage .goal", 1)
	page.expectText(".frontier td:first-child", "(")
	page.click(".zoom-in")
	page.click(".zoom-in")
	const scrolled = `document.querySelector(".stage").scrollLeft`
	before := evaluate[float64](page, scrolled)
	x, y := page.centre(".stage")
	page.do(
		chromedp.MouseEvent("mouseMoved", x, y),
		chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseMoved", x-50, y, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", x-50, y, chromedp.ButtonLeft),
	)
	if after := evaluate[float64](page, scrolled); before == 0 || after != before+50 {
		t.Errorf("a drag of 50 px scrolled from %v to %v", before, after)
	}
	page.hover(".stage .pacman")
	page.expectText("#tooltip", "g 0 ·")
}

func phoneReadsMaze(t *testing.T, browser context.Context) {
	phoneReads(t, browser, "corners", ".stage .pacman")
}

func phoneReadsTree(t *testing.T, browser context.Context) {
	scenetest.SkipUnlessThorough(t)
	phoneReads(t, browser, "puzzle", ".dot.on-plan .body")
}

func phoneReads(t *testing.T, browser context.Context, script, node string) {
	page, _ := openCommand(t, browser, "run", script)
	page.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	page.waitFor(`document.querySelector(".stage svg").clientWidth < 390`)
	page.do(chromedp.TapXY(page.centre(node)))
	page.expectShown("#tooltip", 1)
	page.expectText("#tooltip", " · h ")
	page.expectTrue(`document.documentElement.scrollWidth <= 390`)
	page.expectTrue(`[...document.querySelectorAll(".frontier, td, pre")]
			.every(e => e.scrollWidth <= e.clientWidth)`)
	page.do(chromedp.TapXY(page.centre("h1")))
	page.expectShown("#tooltip", 0)
}
