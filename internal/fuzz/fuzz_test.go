package fuzz_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/internal/fuzz"
	"github.com/pacrepl/pacrepl/layouts"
)

func TestMazesAreValidDistinctAndJoined(t *testing.T) {
	var err error
	cases := slices.Collect(fuzz.NewSampler(fuzz.Mazes{Extras: "o"}, 3).Sample(t.Context(), 1500, &err))
	if err != nil || len(cases) != 1500 {
		t.Fatal(len(cases), err)
	}
	isSeen := map[string]bool{}
	for _, c := range cases {
		layout, err := layouts.Parse("drawn", strings.NewReader(c.Layout))
		if err != nil || isSeen[c.Layout] {
			t.Fatalf("%v in\n%s", err, c.Layout)
		}
		isSeen[c.Layout] = true
		for _, dot := range layout.Food {
			if _, ok := layouts.NewDistances(layout).Between(layout.Start, dot); !ok {
				t.Fatalf("%v is cut off in\n%s", dot, c.Layout)
			}
		}
	}
}

func TestSmallerDrawsMakeTheSmallestList(t *testing.T) {
	lists := fuzz.Generator(func(pick fuzz.Pick) (fuzz.Case, error) {
		length, err := pick(0, 9)
		var items []int64
		for range length {
			item, _ := pick(5, 1000)
			items = append(items, item)
		}
		largest := slices.Max(append(items, 0))
		return fuzz.Case{Layout: fmt.Sprint(items), Params: map[string]string{"fails": fmt.Sprint(largest >= 700)}}, err
	})
	judge := func(_ context.Context, c fuzz.Case) (string, bool) { return c.Layout, c.Params["fails"] == "true" }
	cases := slices.Collect(fuzz.NewSampler(lists, 1).Sample(t.Context(), 100, new(error)))
	slices.Reverse(cases)
	shrunk := 0
	for trial := range fuzz.Try(t.Context(), 8, slices.Values(cases), judge) {
		if !trial.Fails {
			continue
		}
		shrunk++
		least := fuzz.Shrink(t.Context(), 8, lists, trial, judge)
		if least.Finding != "[700]" {
			t.Errorf("%s shrinks to %s", trial.Finding, least.Finding)
		}
	}
	if shrunk == 0 {
		t.Error("no list failed")
	}
}
