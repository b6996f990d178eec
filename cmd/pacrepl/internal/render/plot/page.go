package plot

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/scene"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
)

type pageContents struct {
	Policy          string
	Style           template.CSS
	Heading         []string
	Rows            [][]string
	Notes, Warnings []string
	Plots           []plotted
}

// WritePage writes the table and the plots as one page, which has no script and loads nothing.
func WritePage(w io.Writer, report *result.Report) error {
	layout, err := template.New("report").Funcs(template.FuncMap{
		"markup": func(p plotted) template.HTML { return template.HTML(p.Markup) },
		"clip":   func(text string) string { return scene.Clip(text, scene.SentenceLength) },
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	// A browser hashes the style with Unix line ends, whatever a checkout made of them.
	style := strings.ReplaceAll(pageStyle, "\r", "")
	sum := sha256.Sum256([]byte(style))
	const policy = "default-src 'none'; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'"
	page := pageContents{
		Policy:   fmt.Sprintf(policy, base64.StdEncoding.EncodeToString(sum[:])),
		Style:    template.CSS(style),
		Notes:    text.ReportNotes(report),
		Warnings: report.Warnings,
		Plots:    plots(report),
	}
	page.Heading, page.Rows = text.ReportTable(report)
	return layout.Execute(w, page)
}
