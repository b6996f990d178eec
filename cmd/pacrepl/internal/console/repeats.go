package console

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// single is a flag that keeps one value, or one for each name if it takes name=value.
type single struct {
	pflag.Value
	flag  string
	given map[string]string
	flags *Flags
}

func (s single) Set(text string) error {
	name := ""
	if s.Type() == "name=value" {
		name, _, _ = strings.Cut(text, "=")
	}
	earlier, isRepeated := s.given[name]
	if isRepeated && earlier != text {
		warning := fmt.Sprintf("--%s %s is dropped, as --%[1]s %[3]s follows it", s.flag, earlier, text)
		s.flags.dropped = append(s.flags.dropped, warning)
	}
	s.given[name] = text
	return s.Value.Set(text)
}

// NoteRepeats makes each flag that keeps only its last value warn of those that it drops.
func (f *Flags) NoteRepeats(set *pflag.FlagSet) {
	set.VisitAll(func(flag *pflag.Flag) {
		_, isSlice := flag.Value.(pflag.SliceValue)
		_, isList := flag.Value.(list)
		if !isSlice && !isList && flag.Value.Type() != "bool" {
			flag.Value = single{flag.Value, flag.Name, map[string]string{}, f}
			if flag.DefValue == "0" {
				flag.DefValue = "" // Or the help would show it, no longer knowing it for a number.
			}
		}
	})
}
