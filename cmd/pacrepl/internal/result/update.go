package result

import (
	"fmt"
	"strings"
)

// Update is what watch found after one save.
type Update struct {
	Run *Run `json:"run"`
	// Check is nil if the script did not run.
	Check *Check `json:"check,omitempty"`
	// Change compares it with the last update that ran.
	Change string `json:"change"`
}

// DescribeChange judges the new run by its check, and then says what changed,
// as in "cost 106, expanded 1136 -> 741, still consistent".
func DescribeChange(before, now *Update) string {
	if now.Check != nil && now.Check.Instance == nil {
		now.Run.Judge(now.Check)
	}
	totals := given(now.Run.Cost)
	if before != nil {
		totals = given(now.Run.Cost, before.Run.Cost)
	}
	facts := func(u *Update) (facts [3]string) {
		if u == nil {
			return facts
		}
		facts[0] = strings.TrimSpace(fmt.Sprint(u.Run.Status, " ", u.Run.Limit))
		if u.Run.Cost != nil {
			facts[0] = u.Run.Total() + " " + SentenceDigits(totals...).Format(*u.Run.Cost)
		} else if u.Run.Limit == "" && (u.Run.Refuted != "" || len(u.Run.Assumes) > 0) {
			facts[0] = "no plan found"
		}
		if u.Check != nil {
			facts[1], facts[2] = fmt.Sprint("expanded ", u.Run.Expanded), u.Check.Summary()
		}
		return facts
	}
	old, fresh := facts(before), facts(now)
	if now.Check == nil {
		return fresh[0]
	}
	for i, label := range []string{now.Run.Total() + " ", "expanded "} {
		if before != nil && old[i] != fresh[i] && strings.HasPrefix(old[i], label) {
			fresh[i] = old[i] + " -> " + strings.TrimPrefix(fresh[i], label)
		} else if before != nil && old[i] != fresh[i] {
			fresh[i] = old[i] + " -> " + fresh[i]
		}
	}
	if old[2] == fresh[2] {
		fresh[2] = "still " + fresh[2]
	} else if before != nil {
		fresh[2] = "now " + fresh[2]
	}
	return strings.Join(fresh[:], ", ")
}
