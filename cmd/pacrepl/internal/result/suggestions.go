package result

import (
	"github.com/pacrepl/pacrepl/luabind/suggest"
)

// Suggestions is what might make a search smaller.
type Suggestions struct {
	Outcome
	Suggestions []Suggestion `json:"suggestions"`
	// Tried has a sentence for each kind of idea that came to nothing.
	Tried []string `json:"tried"`
	// Refuted names the script's heuristic, if that overestimates.
	Refuted  string   `json:"refuted,omitempty"`
	Seconds  float64  `json:"seconds"`
	Warnings []string `json:"warnings"`

	// Start is the search with no suggestion.
	Start suggest.Effort `json:"-"`
	// File is all the suggestions as one file of Lua, and Command the arguments that it is to follow.
	File    string   `json:"-"`
	Command []string `json:"-"`
}

// Suggestion is one idea, and the search before and after it.
type Suggestion struct {
	Kind     suggest.Kind     `json:"kind"`
	Sentence string           `json:"sentence"`
	Lua      string           `json:"lua"`
	Evidence suggest.Evidence `json:"evidence"`
	// States and Instances count what the evidence covers.
	States    int `json:"states"`
	Instances int `json:"instances"`

	ExpandedBefore int64   `json:"expandedBefore"`
	ExpandedAfter  int64   `json:"expandedAfter"`
	SecondsBefore  float64 `json:"secondsBefore"`
	SecondsAfter   float64 `json:"secondsAfter"`
	// FinishedBefore is false if the search before was stopped, and so would have taken more.
	FinishedBefore bool `json:"finishedBefore"`
}

// Unsuggested is a search for suggestions that never began.
func Unsuggested(outcome Outcome) *Suggestions {
	return &Suggestions{Outcome: outcome, Suggestions: []Suggestion{}, Tried: []string{}, Warnings: []string{}}
}

// SuggestionOf converts the finder's account.
func SuggestionOf(s suggest.Suggestion) Suggestion {
	return Suggestion{
		Kind: s.Kind, Sentence: s.Sentence, Lua: s.Lua, Evidence: s.Evidence, States: s.States, Instances: s.Instances,
		ExpandedBefore: s.Before.Expanded, SecondsBefore: s.Before.Elapsed.Seconds(),
		FinishedBefore: s.Before.IsFinished,
		ExpandedAfter:  s.After.Expanded, SecondsAfter: s.After.Elapsed.Seconds(),
	}
}
