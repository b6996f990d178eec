std = "lua51"
read_globals = { "pac", "bit", table = { fields = { "pack", "unpack", "move" } } }

-- A script speaks to pacrepl through globals that it never reads itself.
allow_defined_top = true
ignore = { "131/get%u%a*", "131/isGoalState", "131/formatState", "131/defaults", "131/randomInstance",
  "131/%a*[hH]euristic" }
