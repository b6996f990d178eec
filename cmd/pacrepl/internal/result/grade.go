package result

import "github.com/pacrepl/pacrepl/search"

// Grades are the marks of a class, in the order that its files were given.
type Grades struct {
	Outcome
	// Like is the model that the files were held to, if any. PassPoints are for passing the checks.
	Like        string  `json:"like,omitempty"`
	PassPoints  int     `json:"passPoints"`
	Thresholds  []int64 `json:"thresholds"`
	Submissions []Mark  `json:"submissions"`
}

// Mark is the result of one submission. Its Status is Passed, Violated, Failed or Limited.
type Mark struct {
	File   string       `json:"file"`
	Status Status       `json:"status"`
	Limit  search.Limit `json:"limit,omitempty"`
	Points int          `json:"points"`
	// Expanded is by A* on the last layout, and Searched by the submission itself meanwhile.
	// Both are nil unless it is a heuristic that passed.
	Expanded *int64 `json:"expanded"`
	Searched *int64 `json:"searched"`
	Feedback string `json:"feedback"`
	// Instance is the smallest that it was found to fail on.
	Instance *Instance `json:"instance,omitempty"`
}

// Meets reports whether the submission earns the point of a threshold.
func (m Mark) Meets(threshold int64) bool { return m.Status == Passed && *m.Expanded <= threshold }
