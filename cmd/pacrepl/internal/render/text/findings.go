package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

// ReportVerdict says who won and by what measure, and where another did better. It is nil with one configuration.
func ReportVerdict(r *result.Report) []string {
	switch {
	case len(r.Configurations) < 2:
		return nil
	case len(r.Winners) == 0:
		return []string{"No configuration solved any instance."}
	}
	winner := r.Numbered(r.Winners[0])
	solved := fmt.Sprintf("solved %s of %s", words.Count(winner.Solved), words.Plural(r.Instances, "instance"))
	if len(r.Winners) > 1 {
		return []string{fmt.Sprintf("A tie between %s: each %s.", ConfigurationNames(r, r.Winners), solved)}
	}
	isBehind := func(c result.Configuration) bool { return c.Solved < winner.Solved }
	level := slices.DeleteFunc(slices.Clone(r.Configurations), isBehind)
	reason := "more than any other"
	if len(level) > 1 {
		reason = "and expanded the least of those that solved as many"
	}
	verdict := []string{fmt.Sprintf("%s won: it %s, %s.", ConfigurationName(winner), solved, reason)}
	return append(verdict, reservations(r, winner)...)
}

// reservations are the means in which the winner is not the best.
func reservations(r *result.Report, winner result.Configuration) (sentences []string) {
	if winner.MeanRatio != nil && meanRatio(float64(*winner.MeanRatio)) != meanRatio(1) {
		sentences = append(sentences, "Its plans are not all the best: its ratio is "+
			meanText(winner.MeanRatio, meanRatio)+".")
	}
	if r.Common == 0 {
		return sentences
	}
	bestIn := func(mean func(result.Configuration) *result.Number, spell func(float64) string) string {
		byMean := func(a, b result.Configuration) int { return cmp.Compare(*mean(a), *mean(b)) }
		best := slices.MinFunc(r.Configurations, byMean)
		if meanText(mean(best), spell) == meanText(mean(winner), spell) {
			return ""
		}
		return ConfigurationName(best)
	}
	leanest := bestIn(func(c result.Configuration) *result.Number { return c.MeanExpanded }, meanCount)
	quickest := bestIn(func(c result.Configuration) *result.Number { return c.MeanSeconds }, words.Seconds)
	var feats []string
	if leanest != "" {
		feats = append(feats, leanest+" expanded less")
	}
	if quickest != "" && quickest == leanest {
		feats = append(feats, "took less time")
	} else if quickest != "" {
		feats = append(feats, quickest+" took less time")
	}
	if feats != nil {
		sentences = append(sentences, "On average, "+strings.Join(feats, " and ")+".")
	}
	return sentences
}

// ConfigurationNames lists some by their numbers in the table. A name may hold commas.
func ConfigurationNames(r *result.Report, numbers []int) string {
	const most = 4
	var names []string
	for _, number := range numbers {
		names = append(names, ConfigurationName(r.Numbered(number)))
	}
	if len(names) == 2 {
		return names[0] + " and " + names[1]
	}
	return Listed(names, len(names), most)
}

// Listed joins the first few items of a total, and counts the rest.
func Listed(items []string, total, most int) string {
	shown := slices.Clone(items[:min(len(items), most)])
	if total > len(shown) {
		shown = append(shown, words.Count(total-len(shown))+" more")
	}
	return strings.Join(shown, "; ")
}

// WinCount is what follows a configuration's name in a sentence.
func WinCount(wins result.Wins) string {
	count := "won " + words.Plural(wins.Count, "instance")
	if wins.Alone > 0 {
		count += ", including " + words.Count(wins.Alone) + " that it alone solved"
	}
	return count
}

// WinText names an instance, with both sides' expansions.
func WinText(win result.Win) string {
	return fmt.Sprintf("%s (%s against %s)", win.Instance, words.Count(win.Expanded), RivalText(win))
}

// RivalText is what the next best expanded, or how it failed.
func RivalText(win result.Win) string {
	switch win.Rival.Status {
	case result.Solved:
		return words.Count(win.Rival.Expanded)
	case result.Limited:
		return "limit at " + words.Count(win.Rival.Expanded)
	}
	return string(win.Rival.Status)
}

// Failure is one way in which some configurations failed on an instance.
type Failure struct{ Instance, Who, How string }

// Failures takes together the jobs of an instance that failed alike, for the first few instances.
func Failures(r *result.Report, most int) (failures []Failure) {
	for _, failed := range r.Failures[:min(len(r.Failures), most)] {
		var ways []string
		numbers := map[string][]int{}
		for _, job := range failed.Jobs {
			how := strings.TrimSuffix(string(job.Status)+": "+job.Reason, ": ")
			if numbers[how] == nil {
				ways = append(ways, how)
			}
			numbers[how] = append(numbers[how], job.Configuration)
		}
		for _, how := range ways {
			who := ConfigurationNames(r, numbers[how])
			if len(numbers[how]) == len(r.Configurations) && len(r.Configurations) > 1 {
				who = "every configuration"
			}
			failures = append(failures, Failure{failed.Instance, who, how})
		}
	}
	return failures
}

// FailedCount heads the failures of the first few instances.
func FailedCount(r *result.Report, most int) string {
	count := fmt.Sprintf("%s of %s went unsolved by some configuration",
		words.Count(r.Failed), words.Plural(r.Instances, "instance"))
	if r.Failed > most {
		return fmt.Sprintf("%s. The first %d:", count, most)
	}
	return count + ":"
}

// ScriptNames says what was run, each as it would stand on a command line.
func ScriptNames(r *result.Report) (names []string) {
	for _, script := range r.Scripts {
		names = append(names, script.String())
	}
	return names
}
