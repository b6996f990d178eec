package batch

import (
	"context"
	"fmt"

	"github.com/pacrepl/pacrepl/internal/words"
)

const maxJobs = 2_000_000

var errTooManyJobs = fmt.Errorf("the batch is over the limit of %s; split the instances", words.Plural(maxJobs, "job"))

// job is one search of one instance.
type job struct {
	id       string
	instance *instance
	// search is an index into the survey's searches.
	search int
	// firstLimits, in a retry, are those that the job was first run under, and which its id stands for.
	firstLimits *jobLimits
}

// listJobs gives the shard's jobs: instance by instance, and within each, search by search.
func (b *batch) listJobs(ctx context.Context) (jobs []job, err error) {
	searches := len(b.survey.Searches)
	if len(b.suite.instances)*searches > maxJobs {
		return nil, errTooManyJobs
	}
	// Identical rows are told apart by their number among themselves, in whatever shard.
	copies := map[string]int{}
	for index := range len(b.suite.instances) * searches {
		j := job{instance: &b.suite.instances[index/searches], search: index % searches}
		identity, err := b.label(j).identify(b.survey.Searches[j.search].Name)
		if err != nil {
			return nil, err
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if copies[identity]++; b.Shard.holds(index) {
			j.id = fmt.Sprintf("%s-%d", identity, copies[identity])
			jobs = append(jobs, j)
		}
	}
	return jobs, nil
}

func (b *batch) label(j job) label {
	request := b.survey.Searches[j.search].Request
	l := label{
		Format: format, Job: j.id, ScriptDigest: b.scriptDigest, Instance: b.suite.fields(*j.instance), Expected: j.instance.expected,
		Settings: settings{
			Set: b.Source.Params, Sandbox: b.Source.Sandbox, Ties: request.Ties, Weight: request.Weight, Width: request.Width,
			jobLimits: jobLimits{request.Timeout.Seconds(), request.MaxNodes, request.MaxMemory},
		},
	}
	if j.firstLimits != nil {
		l.Retry = new(l.Settings.jobLimits)
		l.Settings.jobLimits = *j.firstLimits
	}
	if l.Expected != nil {
		l.Settings.Tolerance = b.suite.tolerance
		l.Rounding = j.instance.rounding
	}
	return l
}
