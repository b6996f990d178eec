package scene

import (
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// listingLength has room for a traceback, and commandLength for a large maze, as a command that is cut is no use.
const listingLength, commandLength = 4000, 100_000

// Notice is what a reader must know before the figures: an error, or where the instance came from.
type Notice struct {
	Title, Prose string
	// Listing is laid out in lines. Command is one line for the shell.
	Listing                 string
	CommandCaption, Command string
	IsError                 bool
}

func (c *composer) addError(message string) {
	c.Notices = append(c.Notices, Notice{Title: "Error", Listing: Clip(message, listingLength), IsError: true})
}

// addOrigin tells of a check's instances, if fuzzing or shrinking made them.
func (c *composer) addOrigin(check *result.Check) {
	instance := check.Instance
	if instance == nil {
		if check.Trials != nil && len(c.subject.Runs) > 0 {
			c.omit("The replay is of the instance that the script was given, and of none of the random ones.")
		}
		return
	}
	origin, title := "a shrunk maze", "This maze was shrunk from the one given"
	if check.Trials != nil {
		origin, title = "a random instance", "This instance was drawn at random"
	}
	c.Title = titleOf(check.Script, nil) + " on " + origin
	listing := text.Parameters(instance)
	if len(c.subject.Runs) == 0 { // No figure may show the instance.
		listing = append(listing, text.Drawing(instance))
	}
	c.Notices = append(c.Notices, Notice{
		Title:          title,
		Prose:          text.InstanceTitle(check) + ".",
		Listing:        Clip(strings.TrimRight(strings.Join(listing, "\n"), "\n"), listingLength),
		CommandCaption: text.CommandCaption(instance),
		Command:        Clip(instance.Command(), commandLength),
	})
}
