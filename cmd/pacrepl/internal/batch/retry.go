package batch

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/batchfile"
	"github.com/pacrepl/pacrepl/internal/words"
)

// jobIndex finds the batch's jobs among stored lines. Limits are part of a job's id,
// so for a retry it also lists the ids that the jobs have under the limits of the stored lines.
type jobIndex struct {
	batch     *batch
	jobs      []job
	instances map[string]*instance
	// earlier are the limits met in the file, in order. Only a retry notes them.
	earlier []*batchfile.Limits
}

func (b *batch) newJobIndex(jobs []job) *jobIndex {
	index := &jobIndex{batch: b, jobs: jobs, instances: make(map[string]*instance, len(jobs))}
	for _, j := range jobs {
		index.instances[j.id] = j.instance
	}
	return index
}

// instanceOf is nil for a line of none of the batch's jobs.
func (x *jobIndex) instanceOf(r *record) (*instance, error) {
	isSame := func(limits *batchfile.Limits) bool { return *limits == r.Limits }
	if x.batch.RetriesLimits && !slices.ContainsFunc(x.earlier, isSame) {
		limits := new(r.Limits)
		x.earlier = append(x.earlier, limits)
		for _, j := range x.jobs {
			first, err := x.batch.firstRunUnder(limits, j)
			if err != nil {
				return nil, err
			}
			x.instances[first.id] = j.instance
		}
	}
	return x.instances[r.Job], nil
}

// firstRunUnder is the job that a batch with other limits listed in j's place.
func (b *batch) firstRunUnder(limits *batchfile.Limits, j job) (job, error) {
	j.firstLimits = limits
	identity, err := b.label(j).identify(b.survey.Searches[j.search].Name)
	j.id = identity + "-" + batchfile.CopyNumber(j.id)
	return j, err
}

// storedJobs are the jobs that have a line, under whatever limits.
func (b *batch) storedJobs(index *jobIndex, results map[string]record) (jobs []job, err error) {
	for _, j := range index.jobs {
		var chosen job
		var chosenLine *record
		for _, limits := range index.earlier {
			first, err := b.firstRunUnder(limits, j)
			if err != nil {
				return nil, err
			}
			line, isStored := results[first.id]
			if isStored && (chosenLine == nil || line.isPreferredTo(*chosenLine)) {
				chosen = first
				chosenLine = &line
			}
		}
		if chosenLine != nil {
			jobs = append(jobs, chosen)
		}
	}
	missing := len(index.jobs) - len(jobs)
	if missing > 0 && len(jobs) == 0 {
		return nil, fmt.Errorf("--retry: %s holds none of these jobs; repeat its command, changing only limits", b.Out)
	}
	if missing > 0 {
		b.warn(fmt.Sprintf("%s has no line for %s: neither run nor counted; resume without --retry to finish the batch",
			b.Out, words.Plural(missing, "job")))
	}
	return jobs, nil
}

// isPreferredTo chooses between runs of one search under different limits: one that ended by itself, or else the later.
func (r record) isPreferredTo(other record) bool {
	if r.HitLimit() != other.HitLimit() {
		return other.HitLimit()
	}
	return r.offset > other.offset
}

// checkRetryHasFile keeps a mistyped name from making an empty file.
func (b *batch) checkRetryHasFile() error {
	if !b.RetriesLimits {
		return nil
	}
	if b.Out == "" {
		return errors.New("--retry needs the --out file of an earlier run")
	}
	_, err := os.Stat(b.Out)
	if err != nil {
		return fmt.Errorf("--retry needs the --out file of an earlier run: %w", err)
	}
	return nil
}
