package batch

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pacrepl/pacrepl/internal/textfile"
	"github.com/pacrepl/pacrepl/scripts"
)

// scriptDigests identify a script together with its --with files.
type scriptDigests struct {
	contents string
	// builtIn takes a built-in script by its name. The user cannot restore such a script after an upgrade, so its
	// output must resume whatever its text. It is empty for a user's script.
	builtIn string
	// unnamed are the digests of contents by which a line without builtIn is known to be of this built-in script.
	unnamed []string
}

// unnamedBuiltIns are the texts of the built-in scripts in files that have no builtInDigest. Nothing else in such a
// line tells one script from another, or an upgrade from an edited --with file. Never add to this table.
var unnamedBuiltIns = map[string][]string{
	"closest_dot.lua":  {"4037dda96d21c64a373c9938"},
	"corners.lua":      {"bb7bb1ade0ea46ef1b3d1456", "9b414d3a4ba5c23a35418fd6"},
	"elevator.lua":     {"4fcf38020ca0c7dd7d0a8dcd"},
	"food.lua":         {"33927203a69446352c8e8d18", "f5909ffa36743237c1d34502"},
	"graph.lua":        {"574b8ef24135ffdd05a897a2", "298371e95aa8e49952004839"},
	"grid.lua":         {"f0620876db4c00b5eed4c292", "72d6472502ccf4651fa1f340"},
	"jugs.lua":         {"0b8197cccebc1545f3a2c469", "843b2432276440ea8a90d1a8"},
	"knapsack.lua":     {"893d450d9980eeb538186ca8"},
	"missionaries.lua": {"41cf617f43d0b3f31ed4910b", "0558542dd17701f746c639c7"},
	"pancakes.lua":     {"5afbfcaeb1a41037520fe073", "4ef68df5bb89c2db670a03eb"},
	"position.lua":     {"bb4341a1062d66015536d7ea"},
	"puzzle.lua":       {"cdfa8e43e1301ce02f27aa49", "ee0da6f6e49a7ac3991d2a9f"},
	"sokoban.lua":      {"629d07af12f5deefdf618929", "89825b07338af1f375902d4a"},
}

// digestScript takes the script's file as the lab found it: on disk, or else built in.
func digestScript(scriptFile string, with []string) (digests scriptDigests, err error) {
	_, text, err := textfile.First(textfile.OS{}, scriptFile)
	isBuiltIn := errors.Is(err, fs.ErrNotExist)
	if isBuiltIn {
		text, err = textfile.Read(scripts.Files, scriptFile)
	}
	if err != nil {
		return digests, fmt.Errorf("reading the script: %w", err)
	}
	var withDigests []byte
	for _, name := range with {
		_, more, err := textfile.First(textfile.OS{}, name)
		if err != nil {
			return digests, fmt.Errorf("reading the script: %w", err)
		}
		withDigests = append(withDigests, textfile.Digest([]byte(more))...)
	}
	join := func(script string) string { return textfile.Digest(append([]byte(script), withDigests...)) }
	digests.contents = join(textfile.Digest([]byte(text)))
	if isBuiltIn {
		digests.builtIn = join(scriptFile)
		for _, digest := range unnamedBuiltIns[scriptFile] {
			digests.unnamed = append(digests.unnamed, join(digest))
		}
	}
	return digests, nil
}

// isUpgradeOf reports whether a line is of another text of this built-in script, with the same --with files.
func (d scriptDigests) isUpgradeOf(r *record) bool {
	isSameScript := (d.builtIn != "" && r.BuiltInDigest == d.builtIn) || slices.Contains(d.unnamed, r.ScriptDigest)
	return isSameScript && r.ScriptDigest != d.contents
}
