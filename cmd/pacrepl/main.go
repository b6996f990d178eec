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
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	code := cli.Main(ctx, os.Args[1:], os.Stdout, os.Stderr, interrupts)
	stop()
	os.Exit(code)
}
