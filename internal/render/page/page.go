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
	"strings"

	"github.com/pacrepl/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

const mostWarnings = 3

//go:embed assets
var assets embed.FS

var (
	style = unixLines(scene.Style) + join("page.css", "dark.css")
	// The files share one scope, and main.js starts the rest.
	script = join("dom.js", "replay.js", "tooltip.js", "maze.js", "tree.js", "chart.js", "frontier.js", "expansion.js", "player.js", "main.js")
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
	Shading            text.Shading
	OrderKey, CountKey scene.Key
	Runs               []runContents
	Replays            []replay
}

type runContents struct {
	scene.Panel
	Headline, Plan string
	Warnings       []string
}

// Write writes a page of under 10 MB: runs on one slider, under the check's
// counterexamples unless it is nil.
func Write(w io.Writer, runs []*result.Run, check *result.Check, shading text.Shading) error {
	subject := scene.New(runs, check, shading)
	page := contents{
		Scene: subject, Policy: policy(), Style: template.CSS(style), Script: template.JS(script), Shading: shading,
		OrderKey: subject.ShadeKey(text.ByOrder), CountKey: subject.ShadeKey(text.ByCount), Replays: []replay{},
	}
	for _, panel := range subject.Panels {
		replay := newReplay(panel, len(subject.Panels))
		panel.Omissions = append(panel.Omissions, replay.omissions...)
		page.Runs, page.Replays = append(page.Runs, describe(panel)), append(page.Replays, replay)
	}
	return layout.Execute(w, page)
}

func describe(panel scene.Panel) runContents {
	run := panel.Run
	described := runContents{Panel: panel, Headline: scene.Clip(text.RunHeadline(run), scene.SentenceLength)}
	if run.Cost != nil {
		described.Plan = fmt.Sprintf("%s: %s", words.Plural(len(run.Actions), "step"), scene.Clip(text.PlanText(run.Actions), scene.SentenceLength))
	}
	for _, warning := range run.Warnings[:min(len(run.Warnings), mostWarnings)] {
		described.Warnings = append(described.Warnings, scene.Clip(warning, scene.StateLength))
	}
	if hidden := len(run.Warnings) - mostWarnings; hidden > 0 {
		described.Omissions = append(described.Omissions, "Left out: "+words.Plural(hidden, "more warning")+".")
	}
	return described
}
