package batch

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
)

// layoutOf gives the name of an instance's layout, and its file if it has one.
func (b *batch) layoutOf(in *instance) (name, file string) {
	name = b.suite.layoutName(*in)
	file, isKnown := b.layoutFiles[name]
	if !isKnown {
		file = layoutFile(name)
		b.layoutFiles[name] = file
	}
	return name, file
}

// staleLineCheck refuses a stored line that was made from other files than today's.
// The inputs of a line that is not counted do not matter.
func (b *batch) staleLineCheck(index *jobIndex) lineCheck {
	warnOfUpgrade := sync.OnceFunc(func() {
		b.warn(fmt.Sprintf("%s holds lines from an earlier release of the built-in %s: they are kept as they are",
			b.Out, b.survey.ScriptFile))
	})
	return func(r *record) error {
		if b.script.isUpgradeOf(r) {
			warnOfUpgrade()
			r.ScriptDigest = b.script.contents
		}
		in, err := index.instanceOf(r)
		if err != nil {
			return err
		}
		if in == nil || r.Inputs == nil || r.ScriptDigest != b.script.contents {
			return nil
		}
		name, file := b.layoutOf(in)
		if b.digests.Of(file) != r.Inputs.Layout {
			return fmt.Errorf("the layout %s has changed since this line was made", cmp.Or(file, name))
		}
		for _, path := range slices.Sorted(maps.Keys(r.Inputs.Files)) {
			if err := b.checkUnchanged(path, r.Inputs.Files[path]); err != nil {
				return err
			}
		}
		return nil
	}
}

func (b *batch) checkUnchanged(path, stored string) error {
	now := b.digests.Of(path)
	switch {
	case now == stored:
		return nil
	case now != "":
		return fmt.Errorf("%s has changed since this line was made", path)
	}
	// A module moves with its script.
	for moved, sum := range b.survey.Inputs.Files {
		if sum == stored && filepath.Base(moved) == filepath.Base(path) {
			return nil
		}
	}
	return fmt.Errorf("this line was made from %s, which can no longer be read", path)
}

// warnOfEdits names, once, each file that two jobs of this run saw with different contents.
// It is no error, since a script may keep a file of its own.
func (b *batch) warnOfEdits(j job, read *batchfile.Inputs) {
	if read == nil {
		return
	}
	_, layout := b.layoutOf(j.instance)
	b.warnIfEdited(layout, read.Layout)
	for path, sum := range read.Files {
		b.warnIfEdited(path, sum)
	}
}

func (b *batch) warnIfEdited(path, sum string) {
	const alreadyWarned = "edited"
	first, isSeen := b.firstDigests[path]
	switch {
	case path == "" || first == alreadyWarned:
	case !isSeen:
		b.firstDigests[path] = sum
	case first != sum:
		b.firstDigests[path] = alreadyWarned
		b.warn(path + " changed while the batch ran, so the lines are not all from the same contents")
	}
}
