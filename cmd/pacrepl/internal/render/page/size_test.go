package page_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/page"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/scenetest"
)

func render(t *testing.T, runs []*result.Run) []byte {
	t.Helper()
	var contents bytes.Buffer
	must(t, page.Write(&contents, result.Subject{Runs: runs}, text.ByOrder))
	return contents.Bytes()
}

func TestSizeIsBounded(t *testing.T) {
	scenetest.SkipUnlessThorough(t)
	for _, subject := range scenetest.OversizedSubjects(t) {
		t.Run(subject.Name, func(t *testing.T) {
			contents := string(render(t, subject.Runs))
			t.Log(len(contents), "bytes")
			if len(contents) >= 10_000_000 {
				t.Error("the page is over 10 MB")
			}
			for _, notice := range append(subject.Notices, "of the 1,000,000 expansions") {
				if !strings.Contains(contents, notice) {
					t.Errorf("the page does not say %q", notice)
				}
			}
		})
	}
}
