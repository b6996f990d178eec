// Pacrepl solves search problems written in Lua, and checks their heuristics.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/cli"
)

func main() {
	// These end the command in good order, so that the terminal is restored.
	endings := []os.Signal{syscall.SIGTERM}
	// Listening for a signal would undo the ignoring of it, as by nohup or a script's "&".
	if !signal.Ignored(syscall.SIGHUP) {
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	interrupts := make(chan os.Signal, 1)
	if !signal.Ignored(os.Interrupt) {
		signal.Notify(interrupts, os.Interrupt)
	}
	code := cli.Main(ctx, os.Args[1:], os.Stdout, os.Stderr, interrupts)
	stop()
	os.Exit(code)
}
