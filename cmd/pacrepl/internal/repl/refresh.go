package repl

import (
	"context"
	"maps"
	"strings"
)

type action = func(s *session, ctx context.Context, argument string) error

// fresh makes a command work on the files as they are now.
func fresh(run action) action {
	return func(s *session, ctx context.Context, argument string) error {
		if err := s.refresh(ctx); err != nil {
			return err
		}
		return run(s, ctx, argument)
	}
}

// refresh reloads if a file has changed. Files that fail to load stop one command, and after that only warn.
func (s *session) refresh(ctx context.Context) error {
	c := s.Console
	now := s.loaded.Now()
	changed := strings.Join(s.loaded.Differing(now), ", ")
	if changed == "" {
		return nil
	}
	if maps.Equal(now, s.unloadable) {
		c.Err.Say("%s changed but did not load; this is the problem as it was before.", changed)
		return nil
	}
	request := s.request
	wasStepping := s.isStepping()
	if err := s.replaceProblem(ctx, s.source()); err != nil {
		c.Err.Say("%s changed but did not load, so the command was not run.", changed)
		return err
	}
	s.request = request
	if wasStepping {
		c.Err.Say("Reloaded, as %s changed; stepping starts afresh.", changed)
	} else {
		c.Err.Say("Reloaded, as %s changed.", changed)
	}
	return nil
}
