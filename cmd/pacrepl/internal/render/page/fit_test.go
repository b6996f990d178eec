package page_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

// resize changes the window, and waits for the frames in which the page adapts.
func (t tab) resize(width, height int64) {
	t.Helper()
	t.do(chromedp.EmulateViewport(width, height))
	t.waitFor(fmt.Sprintf("innerWidth == %d && innerHeight == %d", width, height))
	evaluate[int](t, `window.hasSettled = false;
		requestAnimationFrame(() => requestAnimationFrame(() => hasSettled = true))`)
	t.waitFor("hasSettled")
}

func (t tab) zoomIn(times int) {
	t.Helper()
	for range times {
		evaluate[int](t, `[...document.querySelectorAll(".zoom-in")].map((button) => button.click()).length`)
	}
}

// expectFiguresInWindow requires every stage to be seen whole, below the controls, without scrolling the page.
func (t tab) expectFiguresInWindow() {
	t.Helper()
	t.expectTrue(`document.documentElement.scrollWidth <= innerWidth`)
	t.expectTrue(`[...document.querySelectorAll(".stage, .stage:not(.zoomed) svg")].every((figure) => {
		const { top, bottom, right, height } = figure.getBoundingClientRect();
		const controls = document.querySelector("nav").getBoundingClientRect();
		return top >= controls.bottom && bottom <= innerHeight && right <= innerWidth && height >= 120;
	})`)
}

// outOfView lists a fault for each element that is not wholly inside its stage.
func outOfView(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((part) => {
		const [box, frame] = [part, part.closest(".stage")].map((e) => e.getBoundingClientRect());
		return box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom;
	}).map(() => "out of view")`, selector)
}

func viewFollows(t *testing.T, browser context.Context) {
	for current, command := range map[string][]string{
		".stage .place.current > .body": scenetest.Towns("compare", "-H", "heuristic", "-a", "astar,ucs,greedy"),
		".stage .current > .body":       scenetest.Towns("run", "-a", "bidirectional"),
		".stage .current-mark[d^=M]":    {"run", "corners"},
		".stage .card.current .body":    {"run", "graph"},
	} {
		page, _ := openCommand(t, browser, command...)
		page.resize(390, 844)
		page.slideTo(2)
		page.zoomIn(1)
		if command[len(command)-1] != "graph" {
			page.zoomIn(2)
		}
		page.expectTrue(fmt.Sprintf("document.querySelector(%q) != null", current))
		page.expectTrue(outOfView(current) + ".length == 0")
		page.expectAtEveryStep("#slider", outOfView(current))
		if page.text(".walk") != "" {
			page.expectAtEveryStep(".walk input", outOfView(".run:first-child .pacman"))
		}
	}
}

func sidewaysPhoneHasRoom(t *testing.T, browser context.Context) {
	for _, command := range [][]string{
		{"run", "corners"}, {"run", "grid"}, {"run", "graph"}, {"run", "pancakes"}, scenetest.Towns("run"),
	} {
		page, _ := openCommand(t, browser, command...)
		for _, size := range [][2]int64{{844, 390}, {667, 375}, {568, 320}} {
			page.resize(size[0], size[1])
			page.expectFiguresInWindow()
		}
	}
	spike := scenetest.Write(t, "spike.lua", `function spikeHeuristic(s) return s.x == 9 and s.y == 6 and 99 or 0 end`)
	page, _ := openCommand(t, browser, "check", "position", "-l", "courtyard", "--with", spike, "-H", "spike")
	page.resize(844, 320)
	page.expectTrue(`document.querySelector(".stage").offsetHeight + document.querySelector("nav").offsetHeight < 320`)
	page.expectTrue(`[...document.querySelectorAll(".counterexample .figure")].every((figure) => {
		const [{ width, height }, drawn] = [figure.getBoundingClientRect(), figure.viewBox.baseVal];
		return height <= innerHeight && Math.abs(width / height - drawn.width / drawn.height) < 0.02;
	})`)
}
