package lab

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// settleTime lets an editor finish a save, which may be several events.
const settleTime = 60 * time.Millisecond

// Watch loads, solves and checks, and does so again whenever a file that was
// read is saved or one that was missing appears,
// until ctx is done. A save cancels the round in progress.
func (l *Lab) Watch(ctx context.Context, source Source, request Request, show func(*result.Update)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	home, err := os.Getwd()
	if err != nil {
		return err
	}
	w := &watch{home: home, lab: l, source: source, request: request, show: show, watcher: watcher}
	// The script is watched even while it hangs in loading.
	l.inputs.begin()
	if _, _, err := findScript(&l.inputs, source.Script); err != nil {
		return err
	}
	for _, file := range append([]string{source.Layout}, source.With...) {
		l.inputs.NoteRead(file)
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
	// home is the working folder.
	home string
	// files and the folders above them are sets of absolute paths, which the listener reads while a load adds to them.
	files, folders sync.Map
	hasReadAFile   bool
	last           *result.Update
}

// follow watches every file that was asked for, found or not.
func (w *watch) follow() error {
	inputs := &w.lab.inputs
	w.hasReadAFile = w.hasReadAFile || len(inputs.read) > 0
	for _, path := range slices.AppendSeq(w.lab.Inputs(), maps.Keys(inputs.missing)) {
		_, wasRead := inputs.read[path]
		if !filepath.IsAbs(path) {
			path = filepath.Join(w.home, path)
		}
		err := w.followFile(filepath.Clean(path))
		target, linkErr := filepath.EvalSymlinks(path)
		if linkErr == nil && target != path {
			err = errors.Join(err, w.followFile(target))
		}
		if err != nil && wasRead && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// followFile watches folders, because an editor that saves by renaming replaces
// the file; and all of those above, because a folder may be replaced too.
func (w *watch) followFile(path string) error {
	w.files.Store(path, true)
	return w.followFolder(filepath.Dir(path))
}

// followFolder works downwards, so that a folder that appears meanwhile is either watched or heard of.
func (w *watch) followFolder(folder string) error {
	w.folders.Store(folder, true)
	parent := filepath.Dir(folder)
	if parent != folder {
		_ = w.followFolder(parent) // Saves are heard without it.
	}
	return w.watcher.Add(folder)
}

// hasMissedAFile reports whether one appeared between being looked for and being watched.
func (w *watch) hasMissedAFile() bool {
	for name := range w.lab.inputs.missing {
		_, err := os.Stat(name)
		if err == nil {
			return true
		}
	}
	return false
}

func (w *watch) isChange(event fsnotify.Event) bool {
	path := filepath.Clean(event.Name)
	_, isFile := w.files.Load(path)
	_, isFolder := w.folders.Load(path)
	if isFolder {
		return event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename)
	}
	return isFile && event.Op != fsnotify.Chmod
}

// round works, and then waits, until the next save.
func (w *watch) round(ctx context.Context) error {
	if err := w.follow(); err != nil {
		return err
	}
	// If the working folder was made anew, the process is still in the old one. If it is gone, the load says so.
	_ = os.Chdir(w.home)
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
	} else if !w.hasReadAFile {
		return errors.New("there is no file to watch: the script is built in; add --with FILE, or start your own with 'pacrepl new'")
	}
	if update.Run == nil {
		update.Run = w.lab.Solve(ctx, w.request)
		update.Run.Warnings = append(update.Run.Warnings, warnings...)
		if update.Run.Status != result.Failed {
			limits := w.request.Limits
			limits.MaxNodes = 0 // That limit is the search's.
			check := CheckRequest{Heuristic: update.Run.Heuristic, Limits: limits, Fuzzing: w.request.Fuzzing}
			update.Check = w.lab.Check(ctx, check)
		}
	}
	if ctx.Err() == nil {
		update.Change = result.DescribeChange(w.last, update)
		if w.show(update); update.Check != nil {
			w.last = update
		}
	}
	// A callback may have asked for more files.
	if err := w.follow(); err != nil {
		return err
	}
	if !w.hasMissedAFile() {
		<-ctx.Done()
	}
	return nil
}

func (w *watch) awaitSave(ctx context.Context) {
	var settled <-chan time.Time
	for {
		select {
		case event := <-w.watcher.Events:
			if w.isChange(event) {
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
