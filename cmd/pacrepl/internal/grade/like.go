package grade

import (
	"context"
	"fmt"

	"github.com/kballard/go-shellquote"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/render/text"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/textfile"
)

// likeOrders hold a submission to the model. It is the script itself then, so it is sandboxed.
func (c *Config) likeOrders(file string) (orders []order) {
	for _, layout := range c.Layouts {
		o := c.order(comparing, "", layout)
		o.Source.Script, o.Source.Sandbox = file, true
		orders = append(orders, o)
	}
	return orders
}

func (o order) load(ctx context.Context, l *lab.Lab) error {
	source := o.Source
	if o.Like != "" {
		_, err := textfile.Read(textfile.OS{}, source.Script)
		if err != nil { // A built-in script of that name would be loaded in its place.
			return err
		}
		if source.Layout == "" {
			source.Layout = lab.LayoutOfModel(ctx, o.Like)
		}
	}
	_, err := l.Load(ctx, source)
	return err
}

// compare passes nothing on a part of the instances, as a wrong search could be slow on purpose.
func (o order) compare(ctx context.Context, l *lab.Lab) finding {
	c := l.Check(ctx, lab.CheckRequest{Like: o.Like, Algorithm: o.Algorithm, Fuzzing: o.Fuzzing})
	if c.Status == result.Passed {
		return finding{Status: result.Passed, Feedback: text.CheckHeadline(c)}
	}
	found := o.failure(c)
	found.Feedback += "\n\nTo check it as it was marked:\n  " + o.checkCommand()
	return found
}

func (o order) checkCommand() string {
	words := append([]string{"pacrepl", "check"}, o.Source.Arguments()...)
	words = append(words, "--like", o.Like)
	if o.Algorithm != "" {
		words = append(words, "-a", o.Algorithm)
	}
	words = append(words, fmt.Sprint("--fuzz=", o.Fuzzing.Instances), fmt.Sprint("--seed=", o.Fuzzing.Seed))
	return shellquote.Join(words...)
}

// surveyModel finds the faults of the model and the layout, so that they are not blamed on the class.
func (o order) surveyModel(ctx context.Context, l *lab.Lab) finding {
	err := l.TryModel(ctx, o.Source, lab.CheckRequest{Like: o.Like, Algorithm: o.Algorithm})
	if err != nil {
		return findingOf(result.Failure(ctx, err))
	}
	return finding{Status: result.Passed, Inputs: l.Inputs()}
}
