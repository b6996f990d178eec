package text

import "testing"

func TestCellsStayText(t *testing.T) {
	for cell, want := range map[string]string{
		"ada.lua": "ada.lua", "a=b": "a=b", "": "",
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@a": "'@a", " =1": "' =1", "\t=1": "\t'=1",
		"a;=1": "a;'=1", `a; "@b`: `a;' "@b`, "a\n-1;+2": "a\n'-1;'+2", ";;=1": ";;'=1", "a; b-c": "a; b-c",
	} {
		if got := CSVCell(cell); got != want {
			t.Errorf("%q gives %q, want %q", cell, got, want)
		}
	}
}
