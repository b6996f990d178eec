// A module of its own, so that gonum stays out of pacrepl's.
module github.com/pacrepl/pacrepl/bench/gonum

go 1.26.0

require github.com/pacrepl/pacrepl v0.0.0

require (
	golang.org/x/text v0.44.0 // indirect
	gonum.org/v1/gonum v0.17.0
)

replace github.com/pacrepl/pacrepl => ../..
