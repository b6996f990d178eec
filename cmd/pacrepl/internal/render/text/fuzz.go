package text

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/words"
)

func trialsHeadline(c *result.Check) string {
	tried := words.Plural(c.Instances, "random instance")
	switch {
	case c.Status == result.Passed:
		const format = "Passed: %s was admissible and consistent on %s. Another may still break it."
		return fmt.Sprintf(format, c.Heuristic, tried)
	case c.Status == result.Interrupted:
		return fmt.Sprintf("%s So far: no violation in %s.", Stop(c.Outcome), tried)
	case c.Limit != "":
		return fmt.Sprintf("Inconclusive: no violation in %s. %s", tried, Stop(c.Outcome))
	}
	return fmt.Sprintf("Inconclusive: no violation in %s, but most were skipped.", tried)
}

func (p *Printer) skips(c *result.Check) {
	var reasons []string
	add := func(count int, why string) {
		if count > 0 {
			reasons = append(reasons, words.Count(count)+" "+why)
		}
	}
	add(c.Skips.Unsolvable, "with no plan")
	add(c.Skips.TooLarge, "too large (--max-nodes)")
	add(c.Skips.Refused, "that the script refused")
	if reasons != nil {
		p.Say("Skipped: %s.", strings.Join(reasons, ", "))
	}
	if c.Skips.Refusal != "" {
		why, _, _ := strings.Cut(c.Skips.Refusal, "\n")
		p.Say("The first refusal: %s", why)
	}
	if c.Likeness != nil && c.Skips.TooLarge > c.Instances {
		p.Say("Does a state hold more than the problem needs, such as its whole route?")
	} else if c.AreMostlySkipped() {
		p.Say("To draw instances that suit the script, define or change its randomInstance(pick).")
	}
}

// instance shows the one that fuzzing or shrinking found.
func (p *Printer) instance(c *result.Check) {
	if c.Instance == nil {
		return
	}
	p.write("")
	p.sayIn(bold, "%s:", InstanceTitle(c))
	for _, parameter := range Parameters(c.Instance) {
		p.Say("  %s", parameter)
	}
	p.Board(Drawing(c.Instance))
}

// Drawing is an instance's maze or graph, as text.
func Drawing(instance *result.Instance) string {
	if instance.Graph != "" {
		return graphDrawing(instance.Graph)
	}
	return instance.Layout
}

// InstanceTitle says how far a check's instance was shrunk, and among how many it was found.
func InstanceTitle(c *result.Check) string {
	title := "The smallest instance that it was found to fail on"
	if !c.Instance.IsSmallest {
		title = "An instance that it fails on; the shrinking was cut short"
	}
	if c.Trials != nil {
		title += ", after trying " + words.Count(c.Instances+c.Skipped)
	}
	return title
}

// Parameters has a line for each that was drawn or given, and one for any condition.
func Parameters(instance *result.Instance) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(instance.Set)) {
		lines = append(lines, name+" = "+instance.Set[name])
	}
	if instance.Condition != "" {
		lines = append(lines, instance.Condition)
	}
	return lines
}

// CommandCaption introduces the command that checks an instance.
func CommandCaption(instance *result.Instance) string {
	purpose := "To check it again"
	if instance.IsForRun {
		purpose = "To run yours on it"
	}
	if instance.NeedsTyped {
		return purpose + ", :save FILE what you typed, and add --with FILE to this:"
	}
	return purpose + ":"
}

func (p *Printer) reproduction(instance *result.Instance) {
	if instance != nil {
		p.Say("\n%s", CommandCaption(instance))
		p.Verbatim("  " + instance.Command())
	}
}
