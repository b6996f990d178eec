package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/internal/table"
)

func TestRows(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"t.csv", "a,b\n \" a \", b \n", `1["a" "b"] 2[" a " "b"]`},
		{"t.csv", "sep=;\r\n\r\n\"x\ny\";\" z\"\r\n c ;d", `3["x\ny" " z"] 5["c" "d"]`},
		{"t.tsv", "a\tb\n{\"a\",\"b\"}\t\" \"\"c\"\n", `1["a" "b"] 2["{\"a\",\"b\"}" " \"c"]`},
		{"t.tsv", "a\tb\n\"open\t1\nx\t2\n", `1["a" "b"] t.tsv:2: extraneous or missing "`},
		{"t.tsv", "a\tb\n\"a\",\"b\"\t1\n", `1["a" "b"] t.tsv:2: extraneous or missing "`},
		{"t.csv", "a,b\n{\"a\",\"b\"}\n", `1["a" "b"] t.csv:2: bare "`},
	} {
		var got []string
		for row, err := range table.New(c.file, c.text).Rows() {
			if err != nil {
				got = append(got, err.Error())
			} else {
				got = append(got, fmt.Sprintf("%d%q", row.Line, row.Cells))
			}
		}
		if !strings.HasPrefix(strings.Join(got, " "), c.want) {
			t.Errorf("%q gave %s, want %s", c.text, got, c.want)
		}
	}
}
