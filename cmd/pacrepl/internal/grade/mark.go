package grade

import (
	"context"
	"fmt"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batch"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// orders are the steps of one submission. Fuzzing comes early, as it is the quickest to refute.
func (c *Config) orders(file string) []order {
	if c.Like != "" {
		return c.likeOrders(file)
	}
	last := c.Layouts[len(c.Layouts)-1]
	orders := []order{c.order(loading, file, last)}
	if c.Fuzzing.Instances > 0 {
		orders = append(orders, c.order(fuzzing, file, last))
	}
	for _, layout := range c.Layouts {
		orders = append(orders, c.order(checking, file, layout))
	}
	return append(orders, c.order(solving, file, last))
}

// mark takes a submission through its steps, as far as the first that it does not pass.
func (c *Config) mark(ctx context.Context, w *batch.Worker, file string) (*result.Mark, error) {
	// The next gets a new process, so that one submission's garbage cannot count against it.
	defer w.Stop()
	var found finding
	var feedback []string
	for _, o := range c.orders(file) {
		var err error
		o.OptimalCost = found.OptimalCost
		if found, err = c.ask(ctx, w, o); err != nil {
			return nil, err
		}
		if found.Status != result.Passed {
			feedback = append(feedback, "While "+o.activity()+":")
		}
		if found.Feedback != "" {
			feedback = append(feedback, found.Feedback)
		}
		if found.Status != result.Passed {
			break
		}
	}
	mark := &result.Mark{File: file, Status: found.Status, Limit: found.Limit, Instance: found.Instance}
	switch mark.Status {
	case result.Passed:
		mark.Points = c.Points
		if c.Like == "" {
			mark.Expanded, mark.Searched = &found.Expanded, &found.Searched
		}
		for _, threshold := range c.Thresholds {
			if mark.Meets(threshold) {
				mark.Points++
			}
			feedback = append(feedback, text.ThresholdText(*mark, threshold))
		}
	case result.Limited:
		if mark.Limit != "" {
			const advice = "Each step may take %s of processor time and %s MB. " +
				"Look for a loop that never ends, or for work to keep with pac.memoize."
			feedback = append(feedback, fmt.Sprintf(advice, c.Limits.Timeout, words.Count(c.Limits.MaxMemory/1e6)))
		}
	default:
	}
	mark.Feedback = words.Safe(strings.Join(feedback, "\n"))
	return mark, nil
}
