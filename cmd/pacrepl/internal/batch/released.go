package batch

import (
	"slices"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/lab"
)

// releasedScripts are digests of the built-in scripts' texts in each release.
// A user cannot restore such a script, so its output must resume after an upgrade.
var releasedScripts = map[string][]string{
	"closest_dot.lua":  {"4037dda96d21c64a373c9938"},
	"corners.lua":      {"bb7bb1ade0ea46ef1b3d1456"},
	"food.lua":         {"33927203a69446352c8e8d18"},
	"graph.lua":        {"574b8ef24135ffdd05a897a2"},
	"grid.lua":         {"f0620876db4c00b5eed4c292"},
	"jugs.lua":         {"0b8197cccebc1545f3a2c469"},
	"missionaries.lua": {"41cf617f43d0b3f31ed4910b"},
	"pancakes.lua":     {"5afbfcaeb1a41037520fe073"},
	"position.lua":     {"bb4341a1062d66015536d7ea"},
	"puzzle.lua":       {"cdfa8e43e1301ce02f27aa49"},
	"sokoban.lua":      {"629d07af12f5deefdf618929"},
}

// earlierScriptDigests are what this batch's script digest was in other releases.
func (b *batch) earlierScriptDigests() ([]string, error) {
	_, isOnDisk := lab.ScriptFile(b.Source.Script)
	if isOnDisk {
		return nil, nil
	}
	var digests []string
	for _, script := range releasedScripts[b.survey.ScriptFile] {
		whole, err := digestWith(script, b.Source.With)
		if err != nil {
			return nil, err
		}
		digests = append(digests, whole)
	}
	return slices.DeleteFunc(digests, func(whole string) bool { return whole == b.scriptDigest }), nil
}
