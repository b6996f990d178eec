package suggest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pacrepl/pacrepl/luabind/internal/packed"
)

// likeness says that some parts of one place can be exchanged. Its edit puts them in a fixed order.
type likeness struct {
	edit
	phrase string
	swap   variation
}

func (f *finder) suggestSymmetry(ctx context.Context) {
	f.judgeRules(ctx, func(suspects map[string]bool) (rule, []*place) {
		root := f.surveySample()
		var found []likeness
		// Inner places go first, since outer parts may be alike only once those are in order.
		for _, p := range slices.Backward(root.all()) {
			if p.varies() && !p.isOptional && !suspects[p.String()] {
				holds := func(l likeness) bool {
					r := keyRule(root, append(slices.Clone(found), l))
					r.variations = []variation{l.swap}
					return f.seemsToHold(ctx, r)
				}
				found = append(found, likenessesAt(p, holds)...)
			}
		}
		if found == nil {
			return rule{}, nil
		}
		return keyRule(root, found), mapped(found, func(l likeness) *place { return l.at })
	}, "Symmetry: no items of a list, and no parts or letters of a string, can be exchanged.")
}

func keyRule(root *place, likenesses []likeness) rule {
	edits := mapped(likenesses, func(l likeness) edit { return l.edit })
	statements, key := keyOf(root, edits)
	definition := function("getStateKey(state)", append(statements, "return "+key)...)
	phrases := inWords(mapped(likenesses, func(l likeness) string { return l.phrase }))
	return rule{
		kind: Symmetry, lua: paragraphs(helpersOf(edits), definition), sentence: capitalized(phrases) + ".",
		variations: mapped(likenesses, func(l likeness) variation { return l.swap }),
	}
}

func capitalized(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] }

func likenessesAt(p *place, holds func(likeness) bool) []likeness {
	switch {
	case p.is(packed.KindTable) && p.longest > 1:
		all := allItems(p)
		if holds(all) {
			return []likeness{all}
		}
		var positions []int
		for at := 1; at <= p.longest && p.children != nil; at++ {
			positions = append(positions, at)
		}
		return groupsOf(positions, func(group []int) likeness { return someItems(p, group) }, holds)
	case p.is(packed.KindText):
		separators, letters := steadyCharacters(p)
		for _, separator := range separators {
			parts := allParts(p, separator)
			if holds(parts) {
				return []likeness{parts}
			}
		}
		return groupsOf(letters, func(group []byte) likeness { return someLetters(p, string(group)) }, holds)
	}
	return nil
}

// groupsOf sorts things into groups that are alike, by trying each against the first of each group.
func groupsOf[T any](things []T, likenessOf func(group []T) likeness, holds func(likeness) bool) (found []likeness) {
	var groups [][]T
	for _, thing := range things {
		at := slices.IndexFunc(groups, func(group []T) bool { return holds(likenessOf([]T{group[0], thing})) })
		if at < 0 {
			groups = append(groups, []T{thing})
		} else {
			groups[at] = append(groups[at], thing)
		}
	}
	for _, group := range groups {
		if len(group) > 1 {
			found = append(found, likenessOf(group))
		}
	}
	return found
}

// twoOf picks two different numbers below a count, if there are two.
func twoOf(count int, random *rand.Rand) (one, other int) {
	if count < 2 {
		return 0, 0
	}
	one = random.IntN(count)
	return one, (one + 1 + random.IntN(count-1)) % count
}

func swapItems(p *place, state value, one, other int) value {
	return p.with(state, edited(p.in(state), func(entries map[value]value) {
		a, b := valueOf(one), valueOf(other)
		entries[a], entries[b] = entries[b], entries[a]
	}))
}

func allItems(p *place) likeness {
	return likeness{
		edit:   edit{at: p, change: func(old string) string { return "pac.sorted(" + old + ")" }},
		phrase: fmt.Sprintf("the order of the items of %s does not matter", p),
		swap: func(state value, random *rand.Rand) value {
			one, other := twoOf(len(slices.Collect(p.in(state).Items())), random)
			return swapItems(p, state, one+1, other+1)
		},
	}
}

func someItems(p *place, positions []int) likeness {
	numbers := mapped(positions, strconv.Itoa)
	change := func(old string) string {
		return fmt.Sprintf("pac.sorted(%s, { %s })", old, strings.Join(numbers, ", "))
	}
	return likeness{
		edit:   edit{at: p, change: change},
		phrase: fmt.Sprintf("items %s of %s are alike", inWords(numbers), p),
		swap: func(state value, random *rand.Rand) value {
			one, other := twoOf(len(positions), random)
			return swapItems(p, state, positions[one], positions[other])
		},
	}
}

// steadyCharacters are those of which every string at a place has as many: marks that may part it, and letters that
// may name pieces.
func steadyCharacters(p *place) (marks, letters []byte) {
	texts := mapped(p.values, textOf)
	for c := byte(' '); c <= '~'; c++ {
		count := strings.Count(texts[0], string(c))
		differs := func(text string) bool { return strings.Count(text, string(c)) != count }
		switch {
		case count == 0 || c == '"' || c == '\\' || slices.ContainsFunc(texts, differs):
		case unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)):
			letters = append(letters, c)
		default:
			marks = append(marks, c)
		}
	}
	return marks, letters
}

func textOf(v value) string {
	text, _ := v.Text()
	return text
}

const partsHelper = `local function sortedParts(text, pattern)
  local parts = {}
  for part in text:gmatch(pattern) do parts[#parts + 1] = part end
  return pac.sorted(parts)
end`

// allParts takes a mark to end each part of a string if it ends the whole, and else to stand between the parts.
func allParts(p *place, mark byte) likeness {
	separator := string(mark)
	ending := ""
	if !slices.ContainsFunc(p.values, func(v value) bool { return !strings.HasSuffix(textOf(v), separator) }) {
		ending = separator
	}
	change := func(old string) string {
		if ending == "" {
			old = fmt.Sprintf("%s .. %q", old, separator)
		}
		return fmt.Sprintf(`sortedParts(%s, "(.-)%%%s")`, old, separator)
	}
	return likeness{
		edit:   edit{at: p, change: change, helper: partsHelper},
		phrase: fmt.Sprintf("the order of the parts of %s, as %q divides it, does not matter", p, separator),
		swap: func(state value, random *rand.Rand) value {
			parts := strings.Split(strings.TrimSuffix(textOf(p.in(state)), ending), separator)
			one, other := twoOf(len(parts), random)
			parts[one], parts[other] = parts[other], parts[one]
			return p.with(state, valueOf(strings.Join(parts, separator)+ending))
		},
	}
}

const lettersHelper = `-- Gives out some letters afresh, in the order in which they first appear.
local function renamed(text, letters)
  local names, used = {}, 0
  return (text:gsub("[" .. letters .. "]", function(letter)
    if not names[letter] then
      used = used + 1
      names[letter] = letters:sub(used, used)
    end
    return names[letter]
  end))
end`

func someLetters(p *place, letters string) likeness {
	change := func(old string) string { return fmt.Sprintf("renamed(%s, %q)", old, letters) }
	return likeness{
		edit:   edit{at: p, change: change, helper: lettersHelper},
		phrase: fmt.Sprintf("the names %s in %s can be exchanged", inWords(strings.Split(letters, "")), p),
		swap: func(state value, random *rand.Rand) value {
			one, other := twoOf(len(letters), random)
			a, b := letters[one:one+1], letters[other:other+1]
			return p.with(state, valueOf(strings.NewReplacer(a, b, b, a).Replace(textOf(p.in(state)))))
		},
	}
}
