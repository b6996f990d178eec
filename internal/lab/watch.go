package lab

import (
	"context"
	"errors"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/pacrepl/pacrepl/internal/result"
)

// settleTime lets an editor finish a save, which may be several events.
const settleTime = 60 * time.Millisecond

// Watch loads, solves and checks, and does so again whenever a file that was
// read is saved, until ctx is done. A save cancels the round in progress.
func (l *Lab) Watch(ctx context.Context, source Source, request Request, show func(*result.Update)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	w := &watch{lab: l, source: source, request: request, show: show, watcher: watcher}
	// The script is watched even while it hangs in loading.
	l.inputs.begin()
	if _, _, err := findScript(&l.inputs, source.Script); err != nil {
		return err
	}
	for _, file := range append([]string{source.Layout}, source.With...) {
		if opened, err := l.inputs.Open(file); err == nil {
			_ = opened.Close()
		}
	}
	for ctx.Err() == nil {
		if err := w.round(ctx); err != nil {
			return err
		}
	}
	return nil
}

type watch struct {
	lab     *Lab
	source  Source
	request Request
	show    func(*result.Update)
	watcher *fsnotify.Watcher
	// files is the set of absolute paths, which the listener reads while a load adds to it.
	files sync.Map
	last  *result.Update
}

// follow watches folders, because an editor that saves by renaming replaces the file.
func (w *watch) follow() error {
	for name := range w.lab.inputs.read {
		path, err := filepath.Abs(name)
		if err != nil {
			return err
		}
		paths := []string{path}
		if target, err := filepath.EvalSymlinks(path); err == nil {
			paths = append(paths, target)
		}
		for _, path := range paths {
			if _, known := w.files.LoadOrStore(path, true); !known {
				if err := w.watcher.Add(filepath.Dir(path)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// round works, and then waits, until the next save.
func (w *watch) round(ctx context.Context) error {
	if err := w.follow(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	var listener sync.WaitGroup
	defer listener.Wait()
	defer cancel()
	listener.Go(func() {
		w.awaitSave(ctx)
		cancel()
	})
	loading, stop := w.request.Apply(ctx)
	warnings, err := w.lab.Load(loading, w.source)
	update := &result.Update{}
	if err != nil {
		update.Run = result.Stopped(result.LoadFailure(loading, err))
	}
	stop()
	if err := w.follow(); err != nil {
		return err
	} else if len(w.lab.inputs.read) == 0 {
		return errors.New("there is no file to watch: the script is built in; add --with FILE, or start your own with 'pacrepl new'")
	}
	if update.Run == nil {
		update.Run = w.lab.Solve(ctx, w.request)
		update.Run.Warnings = append(update.Run.Warnings, warnings...)
		if update.Run.Status != result.Failed {
			update.Check = w.lab.Check(ctx, update.Run.Heuristic, Limits{Timeout: w.request.Timeout, MaxMemory: w.request.MaxMemory})
		}
	}
	if ctx.Err() == nil {
		update.Change = result.DescribeChange(w.last, update)
		if w.show(update); update.Check != nil {
			w.last = update
		}
	}
	<-ctx.Done()
	return nil
}

func (w *watch) awaitSave(ctx context.Context) {
	var settled <-chan time.Time
	for {
		select {
		case event := <-w.watcher.Events:
			if _, isOurs := w.files.Load(filepath.Clean(event.Name)); isOurs && event.Op != fsnotify.Chmod {
				settled = time.After(settleTime)
			}
		case err := <-w.watcher.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) { // One of the lost events may have been a save.
				settled = time.After(settleTime)
			}
		case <-settled:
			return
		case <-ctx.Done():
			return
		}
	}
}
