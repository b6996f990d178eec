package syntax

import (
	"strings"
	"testing"

	"github.com/yuin/gopher-lua/ast"
)

func TestEscapes(t *testing.T) {
	for literal, want := range map[string]string{
		`"\x41\x00\xfF1"`:            "A\x00\xff1",
		`'\u{2588}\u{0}\u{000041}7'`: "█\x00A7",
		`"\u{10FFFF}\u{D800}"`:       "\U0010FFFF\xed\xa0\x80",
		`"\x22\x5c\x0a"`:             "\"\\\n",
		`"\\x41\\\x41\"\x41'\x41"`:   `\x41\A"A'A`,
		"\"a\\z \t\r\n\n b\\zc\"":    "abc",
		`"\1\z 2"`:                   "\x012",
		"'a\\\r\n\\x41'":             "a\nA",
		`[["\x41\u"]]`:               `"\x41\u"`,
		`[=[]]"\x"]=]`:               `]]"\x"`,
		"-- it's \\x\n'\\x41'":       "A",
		`--[==[ "\u ]==] "\x41"`:     "A",
	} {
		chunk, err := Parse("test.lua", "return "+literal)
		if err != nil {
			t.Errorf("%s: %v", literal, err)
			continue
		}
		got := chunk.Main.Stmts[0].(*ast.ReturnStmt).Exprs[0].(*ast.StringExpr).Value
		if got != want {
			t.Errorf("%s: got %q, want %q", literal, got, want)
		}
	}
}

func TestFaultsAroundEscapesKeepTheirLines(t *testing.T) {
	for _, c := range []struct {
		source  string
		line    int
		message string
	}{
		{"\nx = '\\x4'", 2, "two hexadecimal digits"},
		{"x = 'a\\z\n\\u2588'", 2, "in braces"},
		{`x = '\u{}'`, 1, "in braces"},
		{`x = '\u{110000}'`, 1, "no higher"},
		{`x = '\u{FFFFFFFFFFFF}'`, 1, "no higher"},
		{`x = '\u{2588}\x41' // 2`, 1, "no '//'"},
		{"x = 'a\\z\n\n  b' != 1", 3, "no '!='"},
		{"x = 'a\\z\n  b'\nbreak", 3, "no loop"},
		{"x = 'a\\z\n  b\ny = 1", 2, "unterminated string"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			fault := faultIn(t, strings.ReplaceAll(c.source, "\n", lineEnd))
			wantText := strings.Split(c.source, "\n")[c.line-1]
			if fault.Line != c.line || fault.SourceLine != wantText || !strings.Contains(fault.Message, c.message) {
				t.Errorf("%q with %q: got %#v", c.source, lineEnd, fault)
			}
		}
	}
}

func TestSourceThatEndsInSkippedSpaceIsIncomplete(t *testing.T) {
	for _, source := range []string{`x = "a\z`, "x = \"a\\z\n  "} {
		if !faultIn(t, source).Incomplete {
			t.Errorf("%q is not taken for incomplete", source)
		}
	}
}
