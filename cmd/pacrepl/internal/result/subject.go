package result

// Subject is what a page or a picture shows: runs, under a check or as a comparison unless those are nil.
type Subject struct {
	Runs       []*Run
	Check      *Check
	Comparison *Comparison
	// BetterPlan is the total of a plan that beats that of the check's run, if one is known.
	BetterPlan *Number
	// Warnings are from the drawing.
	Warnings []string
}

// Subject is the comparison's runs.
func (c *Comparison) Subject() Subject {
	subject := Subject{Comparison: c}
	for _, row := range c.Rows {
		subject.Runs = append(subject.Runs, row.Run)
	}
	return subject
}

// IsSuboptimal reports whether a better plan than a run's is known.
func (s Subject) IsSuboptimal(run *Run) bool {
	if s.Comparison != nil {
		for _, row := range s.Comparison.Rows {
			if row.Run == run {
				return row.Suboptimal
			}
		}
	}
	return s.BetterPlan != nil
}

// CheckOf is the verdict on a run's heuristic, or nil.
func (s Subject) CheckOf(run *Run) *Check {
	if s.Comparison != nil {
		for _, verdict := range s.Comparison.Verdicts {
			if verdict.Heuristic == run.Heuristic {
				return verdict.Check
			}
		}
	}
	return s.Check
}
