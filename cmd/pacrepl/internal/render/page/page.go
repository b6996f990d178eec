// Package page writes one self-contained web page that replays runs.
//
// The figures come from package scene, drawn as the search ended; the scripts
// in assets wind them back to any moment.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// Opening is how every page begins.
const Opening = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src &#39;none&#39;; script-src &#39;sha256-`

const mostWarnings = 3

//go:embed assets
var assets embed.FS

var (
	style = unixLines(scene.Style) + join("page.css", "notices.css", "dark.css")
	// The files share one scope, and main.js starts the rest.
	script = join(
		"dom.js", "replay.js", "tooltip.js", "zoom.js", "maze.js", "tree.js",
		"map/geometry.js", "map/roads.js", "map/space.js", "map/labels.js", "map.js",
		"chart.js", "frontier.js", "expansion.js", "walk.js", "player.js", "main.js",
	)
	layout = template.Must(template.New("page").Funcs(template.FuncMap{
		"markup": func(figure scene.Figure) template.HTML { return template.HTML(figure.Markup) },
	}).Parse(join("page.html")))
)

func join(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		text, err := assets.ReadFile("assets/" + name)
		if err != nil {
			panic(err)
		}
		joined.Write(text)
	}
	return unixLines(joined.String())
}

// unixLines does what a browser does to a text before it checks its hash.
func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// policy lets the page run its own script and style, and load nothing.
func policy() string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	return fmt.Sprintf("default-src 'none'; script-src 'sha256-%s'; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'", hash(script), hash(style))
}

// contents is what page.html is filled with.
type contents struct {
	*scene.Scene
	Policy             string
	Style              template.CSS
	Script             template.JS
	Digits             result.Digits
	OrderKey, CountKey scene.Key
	Runs               []runContents
	Replays            []replay
}

type runContents struct {
	scene.Panel
	Plan     string
	Warnings []string
	HasChart bool
}

// Write writes a page of under 10 MB: runs on one slider, under any counterexamples.
func Write(w io.Writer, subject result.Subject, shading text.Shading) error {
	drawn := scene.New(subject, shading)
	page := contents{
		Scene:    drawn,
		Policy:   policy(),
		Style:    template.CSS(style),
		Script:   template.JS(script),
		OrderKey: drawn.ShadeKey(text.ByOrder),
		CountKey: drawn.ShadeKey(text.ByCount),
		Replays:  []replay{},
	}
	for _, panel := range drawn.Panels {
		replay := newReplay(panel, len(drawn.Panels))
		panel.Omissions = slices.Concat(panel.Omissions, panel.WalkOmission(), replay.omissions)
		page.Digits = max(page.Digits, panel.Digits)
		page.Runs = append(page.Runs, describe(panel))
		page.Replays = append(page.Replays, replay)
	}
	return layout.Execute(w, page)
}

func describe(panel scene.Panel) runContents {
	run := panel.Run
	described := runContents{Panel: panel, HasChart: hasChart(run.Recording.Curve)}
	if run.Cost != nil {
		plan := scene.Clip(text.PlanText(run.Actions), scene.SentenceLength)
		described.Plan = fmt.Sprintf("%s: %s", words.Plural(len(run.Actions), "step"), plan)
	}
	for _, warning := range run.Warnings[:min(len(run.Warnings), mostWarnings)] {
		described.Warnings = append(described.Warnings, scene.Clip(warning, scene.StateLength))
	}
	if hidden := len(run.Warnings) - mostWarnings; hidden > 0 {
		described.Omissions = append(described.Omissions, "Left out: "+words.Plural(hidden, "more warning")+".")
	}
	return described
}
