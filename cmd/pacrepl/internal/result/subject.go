package result

// Subject is what a page or a picture shows: runs, under a check or as a comparison unless those are nil.
type Subject struct {
	Runs       []*Run
	Check      *Check
	Comparison *Comparison
	// Error says why the command has no result. Runs are then those that began, and Script is what it was to load.
	Error, Script string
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
