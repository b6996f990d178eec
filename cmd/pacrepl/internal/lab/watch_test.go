package lab_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// watchErrors watches a script that always fails, and returns a way to await an error's text.
func watchErrors(t *testing.T, script string) (await func(text string)) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	failures := make(chan string, 100)
	var watching sync.WaitGroup
	watching.Go(func() {
		defer close(failures)
		show := func(update *result.Update) { failures <- update.Run.Error }
		if err := new(lab.Lab).Watch(ctx, lab.Source{Script: script}, lab.Request{}, show); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(watching.Wait)
	t.Cleanup(cancel)
	return func(text string) {
		t.Helper()
		for failure := range failures {
			if strings.Contains(failure, text) {
				return
			}
		}
		t.Fatalf("no round said %q", text)
	}
}

func saveWithFolders(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestWatchOutlivesItsFolder(t *testing.T) {
	for _, script := range []string{"work/deep/p.lua", "p.lua"} {
		top := t.TempDir()
		path := filepath.Join(top, "work", "deep", "p.lua")
		saveWithFolders(t, path, "error('first')")
		t.Run(script, func(t *testing.T) {
			t.Chdir(strings.TrimSuffix(path, filepath.FromSlash("/"+script)))
			await := watchErrors(t, script)
			await("first")
			if err := os.RemoveAll(filepath.Join(top, "work")); err != nil {
				t.Skip("this system cannot delete a folder that is in use:", err)
			}
			await("does not exist")
			saveWithFolders(t, path, "error('second')")
			await("second")
			saveWithFolders(t, path, "error('third')")
			await("third")
		})
	}
}

func TestWatchNoticesAMissingModule(t *testing.T) {
	t.Chdir(t.TempDir())
	saveWithFolders(t, "p.lua", "require 'lib.helper'")
	await := watchErrors(t, "p.lua")
	await("lib.helper")
	saveWithFolders(t, "lib/helper.lua", "error('arrived')")
	await("arrived")
}
