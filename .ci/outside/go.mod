module example.com/outside

go 1.26.0

require github.com/pacrepl/pacrepl v0.0.0

require (
	github.com/yuin/gopher-lua v1.1.2 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/pacrepl/pacrepl => ../..
