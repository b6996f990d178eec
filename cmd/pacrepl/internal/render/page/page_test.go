package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
	"github.com/pacrepl/pacrepl/internal/words"
)

func TestInChromium(t *testing.T) {
	scenetest.SkipUnlessThorough(t)
	browser := startChromium(t)
	for name, test := range map[string]func(*testing.T, context.Context){
		"the last frame agrees with the JSON":      lastFrameAgrees,
		"the slider and the keys move a maze":      controlsMoveMaze,
		"a tree grows":                             treeGrows,
		"runs share a slider":                      runsShareSlider,
		"a counterexample is marked on a maze":     counterexampleOnMaze,
		"markup stays text":                        markupStaysText,
		"a long run says what it left out":         longRunSaysSo,
		"Space plays after a click":                spacePlaysAfterClick,
		"nothing moves while it plays":             nothingMoves,
		"every dot can be pointed at":              dotsAnswer,
		"a large maze zooms and pans":              mazeZooms,
		"a phone can read a maze":                  phoneReadsMaze,
		"a phone can read a large tree":            phoneReadsTree,
		"a search steps across a map":              searchCrossesMap,
		"the walk eats the food":                   walkEats,
		"the frontier is in the algorithm's order": frontierIsInOrder,
		"Space stops the walk":                     spaceStopsWalk,
		"a small map can be read":                  smallMapIsRead,
		"zoom parts the labels":                    zoomPartsLabels,
		"every town and road can be pointed at":    townsAndRoadsAnswer,
		"the view follows the search and the walk": viewFollows,
		"a phone on its side has room":             sidewaysPhoneHasRoom,
		"the answer waits for the end":             answerWaits,
		"every expansion has its step":             everyExpansionShows,
		"the legend has the ring":                  legendHasRing,
		"what leaves the frontier is mentioned":    departuresAreMentioned,
		"two frontiers look different":             frontiersDiffer,
		"an unranked frontier claims no order":     unrankedClaimsNoOrder,
		"there is no chart without an f":           noChartWithoutF,
		"no runs":                                  noRuns,
	} {
		t.Run(name, func(t *testing.T) { test(t, browser) })
	}
}

func lastFrameAgrees(t *testing.T, browser context.Context) {
	for _, script := range []string{"position", "pancakes"} {
		page, output := openCommand(t, browser, "run", script)
		var result struct {
			Expanded, Cost int
			Actions        []json.RawMessage
		}
		must(t, json.Unmarshal(output, &result))
		page.do(chromedp.KeyEvent(kb.Home + kb.End))
		page.expectText(".progress", fmt.Sprintf("Ended: %s expanded", words.Count(result.Expanded)))
		page.expectText(".frontier tbody tr:first-child td:not(:first-child)", fmt.Sprintf("%d|0|%[1]d", result.Cost))
		page.expectText(".actions", words.Plural(len(result.Actions), "step"))
		if script == "position" {
			page.expectTiles(".stage .shade", result.Expanded)
			page.expectShown(".stage .plan", 1)
		} else {
			page.expectShown(".stage g.expanded", result.Expanded)
			page.expectShown(".stage .edge.on-plan", len(result.Actions))
		}
	}
}

func controlsMoveMaze(t *testing.T, browser context.Context) {
	page, _ := openCommand(t, browser, "run", "position", "-l", "courtyard", "-H", "manhattan")
	page.slideTo(40)
	page.expectTiles(".stage .shade", 40)
	page.expectShown(".stage .plan", 0)
	page.do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(chromedp.ModifierShift)), chromedp.KeyEvent(kb.ArrowLeft))
	page.expectTiles(".stage .shade", 49)

	page.do(chromedp.KeyEvent(kb.Home), chromedp.Click("#step"))
	page.expectTiles(".stage .frontier-marks", 4)
	page.expectShown(".frontier tbody tr", 4)
	page.expectText(".frontier tbody tr:first-child td", "{x=7, y=6}|1|18|19")
	page.hover(".stage .pacman")
	page.expectText("#tooltip", "{x=6, y=6}g 0 · h 19 · f 19")

	page.do(chromedp.KeyEvent("++++-"))
	page.expectText("#speed :checked", "1,000 / s")
	page.do(chromedp.KeyEvent(" "), chromedp.WaitReady(".run.finished"))
	page.expectText("#play", "Play")
}

func treeGrows(t *testing.T, browser context.Context) {
	page, _ := openCommand(t, browser, "run", "graph")
	page.slideTo(0)
	page.expectShown(".stage .card", 1)
	page.slideTo(2)
	page.expectText(".stage .current .board", "Market")
	page.expectText(".stage .dropped .footer", "5 + 4 = 9")
	page.expectText(".frontier td", `"Mill"|3|4|7|"Abbey"|9|2|11`)
	page.hover(".stage .current .body")
	page.expectText("#tooltip", "g 2 · h 5 · f 7")
}

func runsShareSlider(t *testing.T, browser context.Context) {
	page, _ := openCommand(t, browser, "compare", "corners", "-H", "manhattan,tour")
	page.slideTo(500)
	page.expectText(".progress", "Searching: 500 expanded|Ended: 116 expanded")
	page.expectShown(".stage .plan", 1)
}

func counterexampleOnMaze(t *testing.T, browser context.Context) {
	heuristic := filepath.Join(t.TempDir(), "spike.lua")
	must(t, os.WriteFile(heuristic, []byte(`function spikeHeuristic(s) return s.x == 9 and s.y == 6 and 99 or 0 end`), 0o600))
	page, _ := openCommand(t, browser, "check", "position", "-l", "courtyard", "--with", heuristic, "-H", "spike")
	page.expectText("#verdict", "spike is inadmissible and inconsistent")
	page.expectText(".counterexample p", "Reached from the start by: East x3")
	for _, mark := range []string{".approach", ".fault", ".onward"} {
		page.expectShown(".counterexample "+mark, 2)
	}
}

func markupStaysText(t *testing.T, browser context.Context) {
	page, _ := openCommand(t, browser, "check", scenetest.MarkupScript(t))
	page.slideTo(1)
	page.hover(".stage .dropped .body")
	page.expectText("h1", "a&amp;'b.lua")
	for _, selector := range []string{".counterexample p", ".frontier td", ".expansion", ".actions", "#tooltip"} {
		page.expectText(selector, scenetest.Markup)
	}
	page.expectText("#tooltip pre", `\x1b[31m`)
	page.expectText("#tooltip", "h ∞ · f ∞")
	page.expectShown(".stage .fault", 1)
	page.expectShown("img", 0)
}

func openRuns(t *testing.T, browser context.Context, runs ...*result.Run) tab {
	path := filepath.Join(t.TempDir(), "page.html")
	must(t, os.WriteFile(path, render(t, runs), 0o600))
	return open(t, browser, path)
}

func longRunSaysSo(t *testing.T, browser context.Context) {
	scenetest.SkipUnlessThorough(t)
	page := openRuns(t, browser, scenetest.LongRun(t, "state"))
	page.expectText(".progress", "Ended: 1,000,000 expanded")
	page.expectText(".frontier-title", "left out")
	page.slideTo(1000)
	page.expectText(".frontier-title", "Frontier: 1,001")
}

func noRuns(t *testing.T, browser context.Context) {
	openRuns(t, browser).expectText("header", "No search was recorded.")
}

func searchCrossesMap(t *testing.T, browser context.Context) {
	page, _ := openCommand(t, browser, scenetest.Towns("run")...)
	page.expectShown(".stage .place", 20)
	page.expectShown(".stage .cost", 27)
	page.expectShown(".stage .plan", 1)
	page.slideTo(1)
	page.expectShown(".stage .plan", 0)
	page.expectShown(".stage .unmet", 16)
	page.expectTiles(".stage .taken", 3)
	page.expectText(".stage .current text", "Ashby|0+504=504")
	page.expectText(".frontier tr:first-child td", "Elstow|141|388|529")
	page.hover(".stage .waiting .body")
	page.expectText("#tooltip", "Elstowg 141 · h 388 · f 529")
	page.do(chromedp.KeyEvent(kb.ArrowRight))
	page.expectShown("#tooltip", 1)
	page.expectText("#tooltip", "expanded at 2")
	page.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	page.waitFor(`document.querySelector(".stage svg").clientWidth < 390`)
}

func walkEats(t *testing.T, browser context.Context) {
	layout := scenetest.Write(t, "row.lay", "%%%%%%%\n%P. ..%\n%%%%%%%\n")
	page, _ := openCommand(t, browser, "run", "food", "-l", layout)
	for step, dots := range []int{3, 2, 2, 1, 0} {
		page.expectText(".walk output", fmt.Sprintf("step %d of 4", step))
		page.expectTiles(".stage .marks:not(.absent) .food", dots)
		page.do(chromedp.Focus(".walk input"), chromedp.KeyEvent(kb.ArrowRight))
	}
	page.slideTo(0)
	page.expectTiles(".stage .marks:not(.absent) .food", 3)
	page.click(".walk button")
	page.waitFor(`document.querySelector(".walk output").value == "step 4 of 4"`)
	page.expectShown(".finished .pacman", 1)
}

// everyFrame slides through the expansions in one call to the browser.
const everyFrame = `{
	const slider = document.getElementById("slider");
	const read = (selector) => document.querySelector(selector)?.textContent;
	Array.from({ length: Number(slider.max) }, (_, time) => {
		slider.value = time;
		slider.dispatchEvent(new Event("input"));
		return { taken: read(".expansion .entry:first-child pre"), next: read(".frontier tbody td") };
	})
}`

// frontierIsInOrder holds the head of the list to what the search really took next.
func frontierIsInOrder(t *testing.T, browser context.Context) {
	for _, flags := range []string{
		"astar", "astar --ties deep", "ucs", "greedy", "wastar", "wastar --weight 1.1", "bfs", "dfs", "dfs-path", "beam",
	} {
		page, _ := openCommand(t, browser, scenetest.Towns("run", strings.Fields("-a "+flags)...)...)
		frames := evaluate[[]struct{ Taken, Next string }](page, everyFrame)
		if len(frames) < 2 {
			t.Fatalf("%s has no expansion", flags)
		}
		for time, frame := range frames[1:] {
			if next := frames[time].Next; frame.Taken != next || next == "" {
				t.Errorf("%s listed %s first at %d, but took %s", flags, next, time, frame.Taken)
			}
		}
	}
	page, _ := openCommand(t, browser, "run", "position", "-l", "courtyard", "-a", "greedy", "-H", "manhattan")
	estimates := evaluate[[]int](page, `[...document.querySelectorAll("td:nth-child(3)")].map(e => +e.textContent)`)
	if len(estimates) < 10 || !slices.IsSorted(estimates) {
		t.Errorf("what greedy never took is not in order of h: %v", estimates)
	}
}
