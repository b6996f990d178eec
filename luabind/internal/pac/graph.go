package pac

import (
	"github.com/pacrepl/pacrepl/internal/graphfile"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
)

// graph is pac.graph(file [, options]). The graph stays in Go, and tables are made only on demand.
// As with pac.layout, text of several lines stands for a file that holds it.
func (lib *Library) graph(f *vm.Frame) vm.Value {
	file, text := lib.fileOrTextArg(f)
	options := graphOptions(f)
	options.Reserve = func(bytes int) {
		f.Reserve(bytes)
		f.Poll()
	}
	g, err := graphfile.Parse(file, text, options)
	if err != nil {
		f.FailWith(err)
	}

	t := f.NewTable(0)
	f.SetField(t, "name", vm.Text(file))
	f.SetField(t, "starts", ListOf(f.Runtime, g.Starts, vm.Text))
	f.SetField(t, "goals", ListOf(f.Runtime, g.Goals, vm.Text))
	graphMethods.Install(f.Runtime, t, g, vm.Text(file), vm.Text(text), vm.Bool(options.Undirected),
		vm.Text(options.From), vm.Text(options.To), vm.Text(options.Cost))
	return t.Value()
}

// graphOptions reads pac.graph's second argument: a table, or a boolean that stands for its field undirected.
func graphOptions(f *vm.Frame) (options graphfile.Options) {
	given := f.Arg(2)
	if given.IsNil() || given.Type() == vm.TypeBool {
		return graphfile.Options{Undirected: given.Truthy()}
	}
	columns := map[string]*string{"from": &options.From, "to": &options.To, "cost": &options.Cost}
	for key, value := range f.TableArg(2).All {
		name, _ := key.Text()
		switch {
		case name == "undirected" && value.Type() == vm.TypeBool:
			options.Undirected = value.Truthy()
		case columns[name] != nil && value.IsText():
			*columns[name], _ = value.Text()
		default:
			f.BadArg(2, key.String()+" = "+value.String()+
				" is no option; undirected is true or false, and from, to and cost are names of columns")
		}
	}
	return options
}

type network = *graphfile.Graph

var graphMethods = Methods[network]{ByName: map[string]func(network, *vm.Frame) vm.Value{
	"has":      func(g network, f *vm.Frame) vm.Value { return vm.Bool(g.Has(f.TextArg(1))) },
	"estimate": func(g network, f *vm.Frame) vm.Value { return vm.Number(g.Estimate(f.TextArg(1))) },
	"nodes":    func(g network, f *vm.Frame) vm.Value { return ListOf(f.Runtime, g.Nodes, vm.Text) },
	"position": func(g network, f *vm.Frame) vm.Value {
		x, y, isPlaced := g.Position(f.TextArg(1))
		if !isPlaced {
			return vm.Nil
		}
		return f.Return(vm.Number(x), vm.Number(y))
	},
	"successors": func(g network, f *vm.Frame) vm.Value {
		steps := f.NewTable(0)
		for name, cost := range g.Successors(f.TextArg(1)) {
			to := vm.Text(name)
			f.Append(steps, Step(f.Runtime, to, to, cost))
		}
		return steps.Value()
	},
	"predecessors": func(g network, f *vm.Frame) vm.Value {
		steps := f.NewTable(0)
		to := f.TextArg(1)
		for from, cost := range g.Predecessors(to) {
			f.Append(steps, Step(f.Runtime, vm.Text(from), vm.Text(to), cost))
		}
		return steps.Value()
	},
}}

// Step makes the table {state, action, cost}.
func Step(rt *vm.Runtime, state, action vm.Value, cost float64) vm.Value {
	step := rt.NewTable(3)
	rt.Append(step, state)
	rt.Append(step, action)
	rt.Append(step, vm.Number(cost))
	rt.Poll()
	return step.Value()
}
