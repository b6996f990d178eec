std = "lua51"
read_globals = { "pac", "bit", table = { fields = { "pack", "unpack", "move" } } }

-- A script speaks to pacrepl through globals that it never reads itself.
allow_defined_top = true
ignore = { "131/get%u%a*", "131/isGoalState", "131/formatState", "131/defaults", "131/randomInstance",
  "131/%a*[hH]euristic", "131/%a+Search" }

-- An exercise's functions are left for the student to write.
files["cmd/pacrepl/internal/cli/exercises"] = { unused_args = false, ignore = { "131/FUNCTION" } }
