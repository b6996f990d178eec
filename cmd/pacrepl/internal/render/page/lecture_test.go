package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
	"github.com/pacrepl/pacrepl/luabind"
)

// visibleText is all that a reader can see, in the figures too.
func (t tab) visibleText() string {
	t.Helper()
	return evaluate[string](t, `[...document.querySelectorAll("body *:not(script)")]
		.filter((e) => e.checkVisibility({ visibilityProperty: true }))
		.flatMap((e) => [...e.childNodes].filter((node) => node.nodeType == Node.TEXT_NODE))
		.map((node) => node.data).join(" ")`)
}

func answerWaits(t *testing.T, browser context.Context) {
	page, _ := openCommand(t, browser, scenetest.Towns("run")...)
	expectAnswer := func(isWanted bool) {
		t.Helper()
		visible := page.visibleText()
		for _, part := range []string{"643", "Solved", "10 expanded", "5 steps", "step 0 of 5"} {
			if strings.Contains(visible, part) != isWanted {
				t.Errorf("at %s, that %q shows is %v", page.text("#clock"), part, !isWanted)
			}
		}
	}
	expectAnswer(true)
	for _, time := range []int{0, 3} {
		page.slideTo(time)
		expectAnswer(false)
		const curves = `[...document.querySelectorAll(".curve")]`
		page.expectTrue(fmt.Sprintf(`%s.every((c) => c.points.length == %d)`, curves, time))
	}
	address := evaluate[string](page, "location.href")
	page.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address+"#0"))
	page.expectText("#clock", "0 of 10")
	expectAnswer(false)
}

func everyExpansionShows(t *testing.T, browser context.Context) {
	for ring, command := range map[string][]string{
		".stage .place.current":      scenetest.Towns("run"),
		".stage .card.current":       {"run", "graph"},
		".stage .current-mark[d^=M]": {"run", "position", "-l", "courtyard", "-H", "manhattan"},
	} {
		page, output := openCommand(t, browser, command...)
		var run struct{ Expanded int }
		must(t, json.Unmarshal(output, &run))
		const faults = `document.querySelectorAll(%q).length == (step >= 1 && step <= %d) ? [] : ["the ring is wrong"]`
		page.expectAtEveryStep("#slider", fmt.Sprintf(faults, ring, run.Expanded))
		page.do(chromedp.KeyEvent(kb.ArrowLeft))
		page.expectText(".expansion", fmt.Sprint("expansion ", run.Expanded))
		page.expectShown(".stage :is(.plan, .on-plan)", 0)
		page.do(chromedp.KeyEvent(kb.ArrowRight))
		page.expectText(".expansion", "the goal")
	}
}

// look is what tells one symbol from another.
func (t tab) look(selector string) string {
	t.Helper()
	return evaluate[string](t, `{
		const symbol = document.querySelector(%q);
		const { fill, stroke } = getComputedStyle(symbol);
		[fill, stroke].join(" ")
	}`, selector)
}

func (t tab) expectInLegend(symbol, key, meaning string) {
	t.Helper()
	t.expectText(".legend li:has("+key+")", meaning)
	drawn, explained := t.look(".stage "+symbol), t.look(".legend "+key)
	if drawn != explained {
		t.Errorf("%s is drawn in %s, and its key in %s", symbol, drawn, explained)
	}
}

func legendHasRing(t *testing.T, browser context.Context) {
	for _, command := range [][]string{scenetest.Towns("run"), {"run", "graph"}} {
		page, _ := openCommand(t, browser, command...)
		page.slideTo(2)
		page.expectInLegend(".current > .body", ".current > .body", "just expanded")
	}
}

func departuresAreMentioned(t *testing.T, browser context.Context) {
	page, _ := openCommand(t, browser, scenetest.Towns("run")...)
	page.slideTo(5)
	page.expectText(".expansion .entry:has(.replacement)", "Fenbyg 212 · h 405 · f 617replaces g 403 · h 405 · f 808")
	page.expectText(".place:has(.replaced) text", "Fenby|212+405=617|was 403+405=808")
	page.slideTo(4)
	page.expectShown(".replacement, .replaced", 0)

	// Whatever an algorithm does with its frontier, a row leaves the list only with a card that says why.
	for _, algorithm := range []string{"astar", "ucs", "dfs", "beam --width 2", "idastar", "bidirectional"} {
		page, _ := openCommand(t, browser, scenetest.Towns("run", strings.Fields("-a "+algorithm)...)...)
		page.expectAtEveryStep("#slider", `(() => {
			const before = window.rows ?? [];
			window.rows = [...document.querySelectorAll(".frontier tbody tr")]
				.map(({ cells }) => cells[0].textContent + " " + cells[1].textContent);
			const told = document.querySelector(".expansion").textContent;
			const isTold = ([name, g]) => told.includes(name) && (told.includes("g " + g) || told.includes(g + " to"));
			return before.filter((row) => !rows.includes(row) && !isTold(row.split(" ")) && !told.endsWith(" more"));
		})()`)
	}
}

func frontiersDiffer(t *testing.T, browser context.Context) {
	for _, c := range []struct {
		command           []string
		forward, backward string
	}{
		{scenetest.Towns("run"), ".place.waiting > .body", ".backward.waiting > .body"},
		{[]string{"run", "graph"}, ".waiting:not(.backward) > .body", ".backward.waiting > .body"},
		{[]string{"run", "position"}, ".frontier-marks[d^=M]", ".backward-marks[d^=M]"},
	} {
		page, _ := openCommand(t, browser, append(c.command, "-a", "bidirectional")...)
		page.slideTo(2)
		if page.look(".stage "+c.forward) == page.look(".stage "+c.backward) {
			t.Errorf("%s looks like %s", c.forward, c.backward)
		}
		page.expectInLegend(c.backward, c.backward, "backward")
		rows := evaluate[[2]int](page, `["tr.forward", "tr.backward"].map((s) => document.querySelectorAll(s).length)`)
		if rows[0] == 0 || rows[1] == 0 {
			t.Errorf("the sides have %v rows", rows)
		}
		page.expectText(".frontier-title", fmt.Sprintf("%d forward, %d backward", rows[0], rows[1]))
	}
}

// unrankedClaimsNoOrder replays a search that ranks nothing, and expands A twice.
func unrankedClaimsNoOrder(t *testing.T, browser context.Context) {
	entry := func(name string, parent int, queued, left int64, fate result.Fate) result.Entry {
		state, err := luabind.ValueOf(name)
		must(t, err)
		return result.Entry{Node: result.Node{State: state}, Parent: parent, Queued: queued, Left: left, Fate: fate}
	}
	run := &result.Run{Recording: &result.Recording{Expanded: 3, Detailed: 3, Entries: []result.Entry{
		entry("A", -1, 0, 1, result.Expanded),
		entry("B", 0, 1, 2, result.Expanded),
		entry("C", 0, 1, 0, result.Waiting),
		entry("A", -1, 3, 3, result.Expanded),
	}}}
	page := openRuns(t, browser, run)
	page.expectAtEveryStep("#slider", `document.querySelector(".lists").textContent.match(/next|first/g) ?? []`)
	page.slideTo(1)
	page.expectText(".frontier-title", "Frontier: 2, unordered")
	page.expectText(".frontier td:first-child", `"C"|"B"`)
	page.slideTo(3)
	page.expectText(".expansion", `expansion 3, again"A"`)
}

func noChartWithoutF(t *testing.T, browser context.Context) {
	const script = `
defaults = { objective = "max" }
function getStartState() return 0 end
function isGoalState(n) return n == 3 end
function getSuccessors(n) return n < 3 and { { n + 1, "on", 2 } } or {} end
`
	for heuristic, charts := range map[string]int{"": 0, "function heuristic(n) return 2 * (3 - n) end": 1} {
		page, _ := openCommand(t, browser, "run", scenetest.Write(t, "gain.lua", script+heuristic))
		page.expectText(".summary", "reward 6")
		page.expectShown(".chart", charts)
		if strings.Contains(page.visibleText(), "against expansions") != (charts == 1) {
			t.Errorf("with %d charts, the heading is wrong", charts)
		}
	}
}
