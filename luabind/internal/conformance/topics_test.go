package conformance

import "strings"

// topic is a grammar of statements about one part of the executor. They may use i, the number of the step; state, which
// is {i, at = i}; and what setup declares at the top level. No two topics share a name, so they can be mixed.
type topic struct {
	setup string
	// report shows what the statements left behind, and puts back what other programs share.
	report string
	rules  grammar
}

// stepwise runs the topics' statements at the top level, in a plain function and in callbacks. Each comes round several
// times, to meet what the executor concluded the time before.
func stepwise(topics ...topic) grammar {
	var setups, reports string
	rules := grammar{
		"drive": `
			steps(step, 6)
			steps(step, 6)
			for i = 1, 6 do show(pcall(step, i, {i, at = i})) end
			steps(step, 3) for i = 4, 6 do show(pcall(step, i, {i, at = i})) end
			show(pcall(step, 1, {1, at = 1})) for i = 2, 6 do show(pcall(region, step, i)) end`,
		"early":  "do end\ndo local i, state = 1, {1, at = 1} @part end",
		"part":   "do @statement end\ndo @statement end\ndo @statement end\nif @now then @statement end\n@nested",
		"nested": "region(function(i, state) @statement end, i + 1)",
		"now":    "i == 1\ni == 3\ni > 2\ni > 4\ni % 2 == 0",
		"small":  "0\n1\n2\n3\n5\n7\n8\n9",
	}
	for _, t := range topics {
		setups += strings.ReplaceAll(t.setup, "\n", " ") + " "
		reports += t.report + " "
		rules = rules.with(t.rules)
	}
	// The last line fails a program whose steps failed, so that a grammar that tests little is noticed.
	rules["program"] = setups + `local finished = 0 @early ` +
		`local function step(i, state) @part @part @part @part finished = finished + 1 return i end ` +
		`@drive @early ` + reports + `assert(finished == 6)`
	return rules
}
