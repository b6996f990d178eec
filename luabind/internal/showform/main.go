// Showform prints the typed form of a global function, after it has run a script's top level.
//
//	go run ./luabind/internal/showform SCRIPT FUNCTION
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pacrepl/pacrepl/luabind/internal/pac"
	"github.com/pacrepl/pacrepl/luabind/internal/packed"
	"github.com/pacrepl/pacrepl/luabind/internal/stdlib"
	"github.com/pacrepl/pacrepl/luabind/internal/syntax"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

func main() {
	err := show(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func show(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: showform SCRIPT FUNCTION")
	}
	source, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	chunk, err := syntax.Parse(args[0], syntax.WithoutShebang(string(source)))
	if err != nil {
		return err
	}
	rt := vm.New()
	defer rt.Close()
	stdlib.Open(rt, stdlib.Config{Stdout: os.Stderr, Stderr: os.Stderr})
	pac.Open(rt, packed.NewCodec(rt), pac.Config{ReadText: readText, Beside: filepath.Clean}).Install(nil)
	rt.EndOpening()
	failure := rt.Protect(func() { rt.Call(rt.Load(chunk)) })
	if failure != nil {
		return failure
	}
	text, ok := rt.Globals.Field(args[1]).Form()
	if !ok {
		return fmt.Errorf("%s defines no global function %s", args[0], args[1])
	}
	_, err = fmt.Fprintln(os.Stdout, text)
	return err
}

func readText(name string) (string, error) {
	text, err := os.ReadFile(name)
	return string(text), err
}
