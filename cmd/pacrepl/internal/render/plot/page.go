package plot

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
)

// The most that the page lists of each: configurations with their wins, instances that failed, and files of one kind.
const mostSides, mostFailed, mostFiles = 30, 100, 20

// contestant is a configuration and its wins.
type contestant struct {
	Name, Count string
	Largest     []result.Win
}

// source lists what the report rests on, of one kind.
type source struct{ Kind, List string }

type pageContents struct {
	Title, Policy   string
	Verdict         []string
	Style           template.CSS
	Heading         []string
	Rows            [][]string
	Notes, Warnings []string
	Plots           []plotted
	Pair, Overall   []contestant
	FailedCount     string
	Failures        []text.Failure
	Sources         []source
}

// WritePage writes a report as one page, which has no script and loads nothing.
func WritePage(w io.Writer, report *result.Report) error {
	layout, err := template.New("report").Funcs(template.FuncMap{
		"markup": func(p plotted) template.HTML { return template.HTML(p.Markup) },
		"clip":   func(text string) string { return scene.Clip(text, scene.SentenceLength) },
		"count":  words.Count[int64],
		"rival":  text.RivalText,
		"won":    func(row int) bool { return slices.Contains(report.Winners, row+1) },
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	// A browser hashes the style with Unix line ends, whatever a checkout made of them.
	style := strings.ReplaceAll(pageStyle, "\r", "")
	sum := sha256.Sum256([]byte(style))
	const policy = "default-src 'none'; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'"
	page := pageContents{
		Policy:      fmt.Sprintf(policy, base64.StdEncoding.EncodeToString(sum[:])),
		Style:       template.CSS(style),
		Notes:       text.ReportNotes(report),
		Warnings:    report.Warnings,
		Plots:       plots(report),
		Title:       title(report),
		Verdict:     text.ReportVerdict(report),
		FailedCount: text.FailedCount(report, mostFailed),
		Failures:    text.Failures(report, mostFailed),
		Sources:     sources(report),
	}
	page.Heading, page.Rows = text.ReportTable(report)
	for _, side := range report.Pair {
		page.Pair = append(page.Pair, newContestant(report.Numbered(side.Configuration), side.Wins))
	}
	for _, c := range report.Configurations {
		if len(report.Configurations) > 2 && c.Wins.Count > 0 && len(page.Overall) < mostSides {
			page.Overall = append(page.Overall, newContestant(c, c.Wins))
		}
	}
	return layout.Execute(w, page)
}

func newContestant(c result.Configuration, wins result.Wins) contestant {
	return contestant{text.ConfigurationName(c), text.WinCount(wins), wins.Largest}
}

func title(report *result.Report) string {
	if len(report.Scripts) != 1 || report.Scripts[0].Name == "" {
		return "Batch report"
	}
	return "Batch report on " + scene.Clip(filepath.Base(report.Scripts[0].Name), scene.NameLength)
}

func sources(report *result.Report) []source {
	list := func(names []string) string { return text.Listed(names, len(names), mostFiles) }
	return []source{
		{"Script", list(text.ScriptNames(report))},
		{"Instances", list(report.Shared)},
		{"Data", list(report.DataFiles)},
		{"Results", list(report.Files)},
	}
}
