package report

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

func TestNamesStayTextInCSV(t *testing.T) {
	t.Parallel()
	report := reportOn(t, job{algorithm: "=1+1,\"\x1b", status: result.Limited}.String())
	var file strings.Builder
	if err := writeCSV(&file, report); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(file.String())).ReadAll()
	if err != nil || len(rows) != 2 || !strings.HasPrefix(rows[1][0], `'=1+1,"`) {
		t.Errorf("got %q, %v", rows, err)
	}
	if strings.Contains(file.String(), "\x1b") {
		t.Errorf("a control character is left in %q", file.String())
	}
}
