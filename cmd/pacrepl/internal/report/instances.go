package report

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
)

// description is a digest of how a line names its instance: columns, parameters, and its number among identical rows.
type description [16]byte

// instances tells which lines are about the same instance: those with one description and one script, whose
// inputs agree. Inputs cannot simply be part of a key, since a job that was killed records none, and a heuristic
// may read a file that another does not.
type instances struct {
	isOneScript bool
	// latest is the newest instance of each description.
	latest  map[description]int32
	all     []instance
	names   names
	scripts numbering[string]
	// inputs are numbered as JSON text. Number 0 is the empty text of a line that has none.
	inputs numbering[string]

	// These say that some description stands for several instances, and why.
	differInScript, differInInputs bool
}

type instance struct {
	script, inputs int32
	// earlier is the instance before this with the same description, or none.
	earlier int32
}

const none = -1

func newInstances(isOneScript bool) *instances {
	in := &instances{isOneScript: isOneScript, latest: map[description]int32{}}
	in.inputs.of("")
	return in
}

func describe(l *line, parameters map[string]string) description {
	text := strconv.AppendQuote(make([]byte, 0, 256), batchfile.CopyNumber(l.Job))
	for _, cells := range []map[string]string{l.Instance, parameters} {
		text = append(text, '\n')
		for _, name := range slices.Sorted(maps.Keys(cells)) {
			text = strconv.AppendQuote(text, name)
			text = strconv.AppendQuote(text, cells[name])
		}
	}
	sum := sha256.Sum256(text)
	return description(sum[:len(description{})])
}

// identify gives the number of a line's instance.
func (in *instances) identify(l *line, parameters map[string]string) (int32, error) {
	read, err := in.numberInputs(l.Inputs)
	if err != nil {
		return none, err
	}
	var script int32
	if !in.isOneScript {
		script = in.scripts.of(l.ScriptDigest)
	}
	described := describe(l, parameters)
	latest, isKnown := in.latest[described]
	if !isKnown {
		latest = none
	}
	if l.Retry != nil {
		script = in.scriptRetried(latest, script)
	}
	for number := latest; number != none; number = in.all[number].earlier {
		candidate := &in.all[number]
		if candidate.script != script {
			in.differInScript = true
			continue
		}
		joined, agree := in.join(candidate.inputs, read)
		if agree {
			candidate.inputs = joined
			return number, nil
		}
		in.differInInputs = true
	}
	number := int32(len(in.all))
	in.all = append(in.all, instance{script, read, latest})
	in.names.add(l, parameters)
	in.latest[described] = number
	return number, nil
}

// name is what people call an instance. Those that are named alike but kept apart get their number.
func (in *instances) name(number int32) string {
	name := in.names.of(number)
	switch {
	case name == "" && len(in.all) == 1:
		return "the only instance"
	case name == "":
		return fmt.Sprintf("instance %d", number+1)
	case in.all[number].earlier != none:
		return fmt.Sprintf("%s (instance %d)", name, number+1)
	}
	return name
}

// dataFiles are the paths of all that the jobs read, but for scripts and layouts.
func (in *instances) dataFiles() []string {
	files := map[string]string{}
	for number := range in.inputs.values {
		maps.Copy(files, in.inputsAt(int32(number)).Files)
	}
	paths := slices.AppendSeq([]string{}, maps.Keys(files))
	slices.Sort(paths)
	return paths
}

// scriptRetried is the script of the line that a retry replaces. After an upgrade it is not the retry's own.
func (in *instances) scriptRetried(latest, own int32) int32 {
	if latest == none {
		return own
	}
	for number := latest; number != none; number = in.all[number].earlier {
		if in.all[number].script == own {
			return own
		}
	}
	return in.all[latest].script
}

func (in *instances) numberInputs(text []byte) (int32, error) {
	if string(text) == "null" {
		text = nil
	}
	number, isKnown := in.inputs.numbers[string(text)]
	if isKnown {
		return number, nil
	}
	if json.Unmarshal(text, &batchfile.Inputs{}) != nil {
		return none, batchfile.ErrForeign
	}
	return in.inputs.of(string(text)), nil
}

func (in *instances) inputsAt(number int32) batchfile.Inputs {
	var read batchfile.Inputs
	_ = json.Unmarshal([]byte(in.inputs.values[number]), &read) // It was parsed before it got its number.
	if read.Files == nil {
		read.Files = map[string]string{}
	}
	return read
}

// join gives all that two jobs read, unless they found different contents under one name.
func (in *instances) join(a, b int32) (joined int32, agree bool) {
	if a == b || a == 0 || b == 0 {
		return max(a, b), true
	}
	both := in.inputsAt(a)
	second := in.inputsAt(b)
	if both.Layout != second.Layout {
		return none, false
	}
	for path, digest := range second.Files {
		known := both.Files[path]
		if known != "" && known != digest {
			return none, false
		}
		both.Files[path] = digest
	}
	text, _ := json.Marshal(both)
	return in.inputs.of(string(text)), true
}

func (in *instances) warnings() (warnings []string) {
	if in.differInScript {
		warnings = append(warnings, "some instances are named alike but come from different scripts, --with files "+
			"or releases, and are kept apart; if the problem is the same, add --same-script")
	}
	if in.differInInputs {
		warnings = append(warnings, "some instances are named alike but their layouts or data files differ, "+
			"so they are kept apart")
	}
	return warnings
}
