package grade

import (
	"testing"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/search"
)

func TestASlowCheckPassesInPartAndAHangDoesNot(t *testing.T) {
	for _, c := range []struct {
		name                    string
		status                  result.Status
		limit                   search.Limit
		leftAtAnswer, leftAtEnd time.Duration
		want                    bool
	}{
		{"slow", result.Inconclusive, search.LimitTime, 1, 0, true},
		{"hangs", result.Inconclusive, search.LimitTime, 29, 0, false},
		{"explored a part in time", result.Inconclusive, search.LimitTime, 16, 16, true},
		{"explored a part in memory", result.Inconclusive, search.LimitMemory, 29, 29, true},
		{"slow and wrong", result.Violated, search.LimitTime, 1, 0, false},
		{"mostly skipped", result.Inconclusive, "", 1, 1, false},
	} {
		left := c.leftAtAnswer
		p := progress{timeLeft: func() time.Duration { return left }, half: 15}
		p.note()
		left = c.leftAtEnd
		got := p.passesInPart(result.Unchecked(result.Outcome{Status: c.status, Limit: c.limit}))
		if got != c.want {
			t.Errorf("%s: passes is %v", c.name, got)
		}
	}
}
