module github.com/pacrepl/pacrepl

go 1.26.0

require (
	github.com/yuin/gopher-lua v1.1.2
	golang.org/x/text v0.44.0
)
