package syntax

import (
	"crypto/sha256"
	"sync"
	"testing"
)

// firstFunction returns the function that starts first in the source.
func firstFunction(t *testing.T, source string) *Function {
	t.Helper()
	chunk, err := Parse(source, source)
	if err != nil {
		t.Fatal(err)
	}
	for _, function := range chunk.Functions {
		if function.Ordinal == 1 {
			return function
		}
	}
	t.Fatalf("no function in %q", source)
	return nil
}

func TestDigestIgnoresWhatSurroundsTheCode(t *testing.T) {
	want := firstFunction(t, `local k function f(x) goto on ::on:: return x + k, 16, "A" end`).Digest()
	for _, source := range []string{
		"\n\nlocal k\nfunction f( x ) -- why\n goto on\n ::on::\n return x+k, 0x10, 'A'\nend",
		`local a, b, k = 1, 2, 3 local function g(y) goto on ::on:: return y + k, 16, "A" end`,
		`goto up ::up:: local k f = function(x) goto on ::on:: return x + k, 16, "A" end function g() k = 2 end`,
	} {
		if firstFunction(t, source).Digest() != want {
			t.Errorf("the digest differs in %q", source)
		}
	}
}

func TestDigestTellsCodeApart(t *testing.T) {
	sources := []string{"function f(a) end", "function f(a, b) end"}
	for _, body := range []string{
		"", "return", "return nil", "return true", "return false", "return 1", "return 2", "return '1'", "return a",
		"return b", "return u", "return w", "return 'w'", "return arg", "return ...", "return (...)", "return a()",
		"return (a())", "a()", "a(b)", "a:m()", "a:n()", "a.m()", "return a + b", "return b + a", "return a - b",
		"return a .. b", "return a < b", "return a <= b", "return a and b", "return a or b", "return -a", "return #a",
		"return not a", "return {a, b}", "return {[a] = b}", "return {{a}, b}", "return {{a, b}}", "return 'a', 'bc'",
		"return 'ab', 'c'", "return u, v, u", "return u, v, v", "a = b", "a, b = b", "a = b, b", "u = b", "w = b",
		"local c = a", "local c, d = a", "local w return w", "local c return w", "do a() end b()", "do a() b() end",
		"while a do end", "repeat until a", "while a do break end", "repeat local a until a", "repeat local c until a",
		"if a then b() end", "if a then else b() end", "if a then elseif b then end", "if a then end if b then end",
		"for i = a, b do end", "for i = a, b, 2 do end", "for i in a, b do end", "for i, j in a, b do end",
		"::x:: a() ::y:: goto x", "::x:: a() ::y:: goto y", "function a.m() end", "function a:m() end",
		"function a:n() end", "return function() return a end", "return function() return b end",
		"return function() return u end", "return function() return w end", "return u, v, function() return u end",
		"return u, v, function() return v end", "local function g() return g end", "local g = function() return g end",
	} {
		sources = append(sources, "function f(a, b, ...) "+body+" end")
	}
	seen := map[[sha256.Size]byte]string{}
	for _, source := range sources {
		digest := firstFunction(t, "local u, v "+source).Digest()
		if other, taken := seen[digest]; taken {
			t.Errorf("%q and %q have one digest", other, source)
		}
		seen[digest] = source
	}
}

func TestDigestFromManyGoroutines(t *testing.T) {
	const source = "function f(a) return function() return a end end"
	want := firstFunction(t, source).Digest()
	shared := firstFunction(t, source)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if shared.Digest() != want {
				t.Error("the digest differs")
			}
		})
	}
	group.Wait()
}
