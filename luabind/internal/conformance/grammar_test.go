package conformance

import (
	"maps"
	"math/rand/v2"
	"strings"
)

// grammar gives each rule's alternatives, one a line. In them, @name stands for
// another rule. Deep in a program, a rule gives way to its nameLeaf, if it has one.
type grammar map[string]string

// with adds the alternatives of other grammars.
func (g grammar) with(others ...grammar) grammar {
	merged := maps.Clone(g)
	for _, other := range others {
		for name, alternatives := range other {
			merged[name] += "\n" + alternatives
		}
	}
	return merged
}

type generator struct {
	rules  map[string][]string
	random *rand.Rand
	text   strings.Builder
	// open counts how often each rule is being expanded inside itself.
	open map[string]int
}

func newGenerator(g grammar) *generator {
	rules := map[string][]string{}
	for name, alternatives := range g {
		for line := range strings.Lines(alternatives) {
			if line = strings.TrimSpace(line); line != "" {
				rules[name] = append(rules[name], line)
			}
		}
	}
	return &generator{rules: rules, open: map[string]int{}}
}

func (g *generator) program(seed uint64) string {
	g.random = rand.New(rand.NewPCG(seed, 0))
	g.text.Reset()
	g.expand("program")
	return g.text.String()
}

func (g *generator) expand(name string) {
	const deepest = 3
	alternatives := g.rules[name]
	if leaves := g.rules[name+"Leaf"]; leaves != nil && g.random.IntN(deepest) < g.open[name] {
		alternatives = leaves
	}
	if alternatives == nil {
		panic("the grammar has no rule @" + name)
	}
	g.open[name]++
	for rest, found := alternatives[g.random.IntN(len(alternatives))], true; found; {
		var literal string
		literal, rest, found = strings.Cut(rest, "@")
		if g.text.WriteString(literal); found {
			after := strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
			g.expand(rest[:len(rest)-len(after)])
			rest = after
		}
	}
	g.open[name]--
	if name == "statement" {
		g.text.WriteByte('\n')
	}
}
