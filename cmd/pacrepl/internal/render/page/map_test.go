package page_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

// country is a random road map, whose towns are named Town0 and so on from west to east.
type country struct {
	towns [][2]float64
	// costs go by the towns that a road joins, the western one first.
	costs map[[2]int]string
}

func newCountry(size int) country {
	random := rand.New(rand.NewPCG(1, uint64(size)))
	c := country{costs: map[[2]int]string{}}
	for range size {
		c.towns = append(c.towns, [2]float64{800 * random.Float64(), 500 * random.Float64()})
	}
	slices.SortFunc(c.towns, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	for town := range size {
		// A road to each of the two nearest towns in the west keeps the map in one piece.
		western := random.Perm(town)
		slices.SortFunc(western, func(a, b int) int { return cmp.Compare(c.distance(town, a), c.distance(town, b)) })
		for _, other := range western[:min(town, 2)] {
			c.costs[[2]int{other, town}] = fmt.Sprintf("%.0f.5", 1.2*c.distance(town, other)+1)
		}
	}
	return c
}

func (c country) distance(a, b int) float64 {
	return math.Hypot(c.towns[a][0]-c.towns[b][0], c.towns[a][1]-c.towns[b][1])
}

// command is a command line that searches from the westmost town to the eastmost.
func (c country) command(t *testing.T, name string, more ...string) []string {
	goal := len(c.towns) - 1
	var lines []string
	for ends, cost := range c.costs {
		lines = append(lines, fmt.Sprintf("Town%d Town%d %s", ends[0], ends[1], cost))
	}
	slices.Sort(lines)
	for town, at := range c.towns {
		lines = append(lines, fmt.Sprintf("at: Town%d %f %f", town, at[0], at[1]))
		lines = append(lines, fmt.Sprintf("h: Town%d %.1f", town, c.distance(town, goal)))
	}
	lines = append(lines, "start: Town0", fmt.Sprint("goal: Town", goal))
	file := scenetest.Write(t, "roads.txt", strings.Join(lines, "\n"))
	return append([]string{name, "graph", "--set", "file=" + file, "--set", "undirected=true"}, more...)
}

// labelFaults lists the texts on maps that are under 10 px, cut off or overlapping, as they are on the screen.
const labelFaults = `[...document.querySelectorAll(".stage")].flatMap((stage) => {
	const frame = stage.getBoundingClientRect();
	const texts = [...stage.querySelectorAll("text")].map((text) => ({
		words: text.textContent,
		box: text.getBoundingClientRect(),
		pixels: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
	}));
	const meet = (a, b, slack) => a.left + slack < b.right && b.left + slack < a.right
		&& a.top + slack < b.bottom && b.top + slack < a.bottom;
	const isCut = ({ left, top, right, bottom }) => left < frame.left - 1 || right > frame.right + 1
		|| top < frame.top - 1 || bottom > frame.bottom + 1;
	return texts.length == 0 ? ["a map has no text"] : texts.flatMap(({ words, box, pixels }, i) => [
		...(pixels < 10 ? [words + " is " + pixels + " px"] : []),
		...(isCut(box) ? [words + " is cut off"] : []),
		...texts.slice(0, i).filter((other) => meet(box, other.box, 1)).map((other) => words + " hides " + other.words),
	]);
})`

// expectAtEveryStep evaluates a list of faults at every position of a slider.
func (t tab) expectAtEveryStep(slider, faults string) {
	t.Helper()
	found := evaluate[[]string](t, `{
		const slider = document.querySelector(%q);
		Array.from({ length: Number(slider.max) + 1 }, (_, step) => {
			slider.value = step;
			slider.dispatchEvent(new Event("input"));
			return (%s).map((fault) => "step " + step + ": " + fault);
		}).flat()
	}`, slider, faults)
	if len(found) > 0 {
		t.Errorf("%d faults, such as %q", len(found), found[:min(len(found), 5)])
	}
}

func smallMapIsRead(t *testing.T, browser context.Context) {
	const unnamed = `[...document.querySelectorAll(".place.current:not(:has(.name):has(.sum))")].map(() => "no label")`
	for _, c := range []struct {
		width, height int64
		command       []string
	}{
		{390, 844, scenetest.Towns("run")},
		{390, 844, newCountry(70).command(t, "run")},
		{1280, 720, scenetest.Towns("compare", "-H", "heuristic", "-a", "astar,ucs,greedy")},
		{1280, 720, newCountry(40).command(t, "run", "-a", "bidirectional")},
	} {
		page, _ := openCommand(t, browser, c.command...)
		page.resize(c.width, c.height)
		page.expectFiguresInWindow()
		page.expectAtEveryStep("#slider", labelFaults+".concat("+unnamed+")")
		page.zoomIn(2)
		page.expectAtEveryStep("#slider", labelFaults+".concat("+unnamed+")")
	}
}

// zoomPartsLabels pans over a whole map, and must come by every name and cost.
func zoomPartsLabels(t *testing.T, browser context.Context) {
	for _, size := range []int{40, 70} {
		c := newCountry(size)
		page, _ := openCommand(t, browser, c.command(t, "run")...)
		page.resize(1280, 720)
		page.expectShown(".zoom-hint", 1)
		var seen []string
		for range 2 {
			page.zoomIn(2)
			tour := evaluate[struct{ Seen, Faults []string }](page, `{
				const stage = document.querySelector(".stage");
				const tour = { seen: [], faults: [] };
				for (const body of stage.querySelectorAll("circle.body")) {
					body.scrollIntoView({ block: "center", inline: "center" });
					stage.dispatchEvent(new Event("scroll"));
					tour.seen.push(...[...stage.querySelectorAll("text")].map((text) => text.textContent));
					tour.faults.push(...%s);
				}
				tour
			}`, labelFaults)
			seen = append(seen, tour.Seen...)
			if len(tour.Faults) > 0 {
				t.Errorf("with %d towns: %q", size, tour.Faults)
			}
		}
		for town := range c.towns {
			if !slices.Contains(seen, fmt.Sprint("Town", town)) {
				t.Errorf("Town%d of %d is never named", town, size)
			}
		}
		for ends, cost := range c.costs {
			if !slices.Contains(seen, cost) {
				t.Errorf("the cost %s of the road %v is never written", cost, ends)
			}
		}
	}
}

// townsAndRoadsAnswer points where the towns must be by their coordinates, before the search has reached any.
func townsAndRoadsAnswer(t *testing.T, browser context.Context) {
	c := newCountry(70)
	page, _ := openCommand(t, browser, c.command(t, "run")...)
	page.slideTo(0)
	page.zoomIn(4)
	pointAt := func(a, b int, share float64) string {
		west, east := c.towns[0], c.towns[len(c.towns)-1]
		offset := func(axis int) float64 {
			return (c.towns[a][axis] + share*(c.towns[b][axis]-c.towns[a][axis]) - west[axis]) / (east[0] - west[0])
		}
		at := evaluate[[2]float64](page, `{
			const stage = document.querySelector(".stage");
			const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
			const find = (selector) => middle(document.querySelector(selector).getBoundingClientRect());
			const target = () => {
				const [[x, y], [eastX]] = [find(".stage .place .body"), find(".stage .ring")];
				return [x + %f * (eastX - x), y - %f * (eastX - x)];
			};
			stage.scrollBy(target()[0] - find(".stage")[0], target()[1] - find(".stage")[1]);
			stage.dispatchEvent(new Event("scroll"));
			target()
		}`, offset(0), offset(1))
		page.do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
		page.expectShown("#tooltip", 1)
		return page.text("#tooltip :is(pre, div:not(.entry))")
	}
	for town := range c.towns {
		got := pointAt(town, town, 0)
		if got != fmt.Sprint("Town", town) {
			t.Errorf("Town%d reads %q", town, got)
		}
	}
	for ends, cost := range c.costs {
		wanted := []string{
			fmt.Sprintf("Town%d ↔ Town%d: %s", ends[0], ends[1], cost),
			fmt.Sprintf("Town%d ↔ Town%d: %s", ends[1], ends[0], cost),
		}
		// Another road may cross this one at any one point.
		answers := func(share float64) bool { return slices.Contains(wanted, pointAt(ends[0], ends[1], share)) }
		if !slices.ContainsFunc([]float64{0.5, 0.3, 0.7}, answers) {
			t.Errorf("nowhere does a road read %q", wanted[0])
		}
	}
}
