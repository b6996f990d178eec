package batch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/internal/machine"
	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/layouts"
)

// WorkerCommand is the hidden command that must call Serve.
const WorkerCommand = "batch-worker"

// order asks a worker to load a problem, and then to run Job or, without one, to survey Requests.
type order struct {
	Source   lab.Source
	Limits   lab.Limits
	Job      *jobOrder
	Requests []lab.Request
	MapSize  *mapSize
	// Out is the output file, which the script must not read.
	Out string
}

type jobOrder struct {
	Label            label
	Request          lab.Request
	ScriptFile       string
	AllowsSuboptimal bool
}

// reply has one field set, but for the Inputs that go with Stopped.
type reply struct {
	Line   json.RawMessage `json:",omitempty"`
	Survey *survey
	// Stopped is why there is nothing to show for this order, and Fault why the batch cannot go on.
	Stopped    *result.Outcome
	Fault      string
	Inputs     *batchfile.Inputs
	HasReadOut bool
}

// Serve is the life of a batch's worker process; args name the pipes to its parent.
func Serve(args []string, stdout, stderr io.Writer) error {
	var l lab.Lab
	var digests textfile.Digests
	return ServeOrders(args, func(next order) reply {
		if l.Stdout, l.Stderr = nil, nil; next.Job != nil {
			// Ctrl-Z stops only the parent, which reads these.
			l.Stdout, l.Stderr = budget.UntimedWriter{Pipe: stdout}, budget.UntimedWriter{Pipe: stderr}
		}
		answer, err := next.carryOut(&l, &digests)
		if err != nil {
			answer = reply{Fault: err.Error()}
		}
		if textfile.IsAmong(next.Out, l.Inputs()) {
			answer = reply{HasReadOut: true}
		}
		return answer
	})
}

func (o order) carryOut(l *lab.Lab, digests *textfile.Digests) (reply, error) {
	machine.TuneCollector(o.Limits.MaxMemory)
	ctx, cancel := o.Limits.Apply(context.Background())
	defer cancel()
	loadErr := o.load(ctx, l)
	// Each load reads the script anew, so an edit would mix two scripts' results.
	if o.Job != nil {
		now, err := digestScript(o.Job.ScriptFile, o.Source.With)
		if err != nil || now.contents != o.Job.Label.ScriptDigest {
			return reply{}, errors.New("the script or a --with file changed while the batch ran; restore it to resume")
		}
	}
	layout := layoutFile(o.Source.Layout)
	script, _ := lab.ScriptFile(o.Source.Script)
	digestedApart := append([]string{layout, script}, o.Source.With...)
	// Digests are taken before the search, during which a file may be edited.
	read := &batchfile.Inputs{Layout: digests.Of(layout), Files: map[string]string{}}
	addInputs(read, digests, l.Inputs(), digestedApart)
	if loadErr != nil {
		return reply{Stopped: new(result.Failure(ctx, loadErr)), Inputs: read}, nil
	} else if o.Job == nil {
		found, err := surveyProblem(l, o.Requests)
		if err == nil {
			found.Inputs = *read
		}
		return reply{Survey: found}, err
	}
	run := l.Solve(ctx, o.Job.Request)
	addInputs(read, digests, l.Inputs(), digestedApart)
	o.Job.Label.Inputs = read
	line, err := o.Job.line(run)
	if err != nil {
		return reply{Stopped: &result.Outcome{Status: result.Failed, Error: err.Error()}, Inputs: read}, nil
	}
	return reply{Line: line}, nil
}

// load also holds a scenario's map to its stated size.
func (o order) load(ctx context.Context, l *lab.Lab) error {
	_, loadErr := l.Load(ctx, o.Source)
	if o.MapSize == nil || ctx.Err() != nil {
		return loadErr
	}
	if loadErr == nil && l.Problem().Layout() != nil {
		return o.MapSize.check(o.Source.Layout, l.Problem().Layout())
	}
	// The script has not asked for the map yet, or failed, perhaps because the map is the wrong one.
	layout, err := layouts.Find(textfile.OS{}, o.Source.Layout)
	if err != nil {
		return loadErr
	}
	return cmp.Or(o.MapSize.check(o.Source.Layout, layout), loadErr)
}

// line holds a run to the expected cost, and writes it out.
func (j *jobOrder) line(run *result.Run) ([]byte, error) {
	j.Label.judge(run, j.AllowsSuboptimal)
	return j.Label.line(run)
}

func inheritPipes(args []string) (orders, replies *os.File, err error) {
	var orderEnd, replyEnd uintptr
	if _, err := fmt.Sscan(strings.Join(args, " "), &orderEnd, &replyEnd); err != nil {
		return nil, nil, errors.New("a worker is started by 'pacrepl batch' or 'pacrepl grade', not by hand")
	}
	keepFromChildren(orderEnd)
	keepFromChildren(replyEnd)
	return os.NewFile(orderEnd, "orders"), os.NewFile(replyEnd, "replies"), nil
}

func exitWithChildren() {
	if self, err := os.FindProcess(os.Getpid()); err == nil {
		killWithChildren(self)
	}
	os.Exit(result.Interrupted.ExitCode())
}
