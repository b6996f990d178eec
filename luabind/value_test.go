package luabind_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/luabind"
)

type record struct {
	Name    string
	Flags   map[int]bool
	Numbers []float64
	Pair    [2]int8 `lua:"xy"`
	Next    *record
}

func evaluate(t testing.TB, problem *luabind.Problem, source string, state luabind.Value) luabind.Value {
	t.Helper()
	expression, err := problem.Expression(source)
	if err != nil {
		t.Fatal(err)
	}
	value, err := expression(state)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// FuzzStateEncoding takes a value from Go, through Lua and its printed form, and back.
func FuzzStateEncoding(f *testing.F) {
	for _, n := range []float64{0, -1, 191, 192, 0.1, 1 << 53, 1<<53 + 2, -1e300, math.Inf(1)} {
		f.Add("x", int(n)%1000, n)
	}
	f.Add(strings.Repeat("long \x00\xff\"\\\n", 30), 1, 2.0)
	problem := load(f, "", luabind.Options{})
	f.Fuzz(func(t *testing.T, name string, key int, number float64) {
		inner := &record{Flags: map[int]bool{}, Numbers: []float64{}}
		want := record{name, map[int]bool{key % (1 << 40): true, 2: false}, []float64{number, 1}, [2]int8{-3, 4}, inner}
		value, err := luabind.ValueOf(want)
		if err != nil {
			if !math.IsNaN(number) {
				t.Fatal(err)
			}
			return
		}
		if got, err := luabind.As[record](value); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v, %v", got, err)
		}
		for _, source := range []string{"state", "pac.copy(state)", value.String()} {
			if got := evaluate(t, problem, source, value); got != value {
				t.Errorf("%s gives %s, want %s", source, got, value)
			}
		}
		if text, err := json.Marshal(value); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	})
}

// A table may hold its fields in a list, in maps or in its array. None of that may show.
func TestEqualTablesPackAlikeHoweverTheyWereBuilt(t *testing.T) {
	t.Parallel()
	problem, random := load(t, "", luabind.Options{}), rand.New(rand.NewPCG(3, 4))
	seen := map[luabind.Value]string{}
	for range 500 {
		keys := []string{"1", "2", "3", "70", "0", "1.5", "true", "''", "'x'", "'y'", "'1'", "'food'", "('k'):rep(40)"}
		for i := range 14 {
			keys = append(keys, fmt.Sprintf("'f%d'", i))
		}
		var stores []string
		for _, key := range keys[random.IntN(8) : random.IntN(len(keys)-8)+8] {
			if random.IntN(4) > 0 {
				stores = append(stores, fmt.Sprintf("t[%s] = %d", key, random.IntN(2)))
			}
		}
		contents := strings.Join(stores, " ")
		build := func(first string) luabind.Value {
			random.Shuffle(len(stores), func(i, j int) { stores[i], stores[j] = stores[j], stores[i] })
			return evaluate(t, problem, "(function() local t = {} "+first+" "+strings.Join(stores, " ")+" return t end)()", luabind.Value{})
		}
		value := build("")
		if build("t.gone = 1 t.gone = nil") != value || build("escaped = t") != value {
			t.Fatalf("%s packs in several ways", contents)
		}
		if other, ok := seen[value]; ok && other != contents {
			t.Fatalf("%s packs like %s", contents, other)
		}
		seen[value] = contents
	}
}

func TestConversionsRefuseWhatDoesNotFit(t *testing.T) {
	t.Parallel()
	half, _ := luabind.ValueOf(0.5)
	big, _ := luabind.ValueOf([]int{1, 300})
	cyclic := &record{}
	cyclic.Next = cyclic
	_, notWhole := luabind.As[int](half)
	_, overflows := luabind.As[[]uint8](big)
	_, inexact := luabind.ValueOf(int64(1<<53 + 1))
	_, endless := luabind.ValueOf(cyclic)
	_, function := luabind.ValueOf(t.Name)
	_, noFields := luabind.As[struct{ X, Y int }](big)
	_, isNil := luabind.As[int](luabind.Value{})
	for i, err := range []error{notWhole, overflows, inexact, endless, function, noFields, isNil} {
		if err == nil {
			t.Errorf("case %d was converted", i)
		}
	}
}

func TestFieldNames(t *testing.T) {
	t.Parallel()
	value, err := luabind.ValueOf(struct {
		X, ID, HTTPCode, FoodLeft, small int
		tagged                           int    `lua:"shown"`
		Cache                            func() `lua:"-"`
	}{small: 1, tagged: 1})
	if err != nil || value.String() != "{x=0, id=0, shown=1, foodLeft=0, httpCode=0}" {
		t.Error(value, err)
	}
}

func TestReadingInPlace(t *testing.T) {
	t.Parallel()
	items := slices.Collect(evaluate(t, load(t, "", luabind.Options{}), `{false, pac.set{7, 2}, x = 1}`, luabind.Value{}).Items())
	value, isBool := items[0].Bool()
	_, setIsBool := items[1].Bool()
	if members := fmt.Sprint(slices.Collect(items[1].Items())); len(items) != 2 || value || !isBool || setIsBool || members != "[2 7]" {
		t.Error(items, members)
	}
}

func TestJSON(t *testing.T) {
	t.Parallel()
	value := evaluate(t, load(t, "", luabind.Options{}), `{{1, "a"}, {}, pac.set{2}, {5, x = math.huge, [9] = false}}`, luabind.Value{})
	if got, _ := json.Marshal(value); string(got) != `[[1,"a"],[],[2],{"1":5,"9":false,"x":"inf"}]` {
		t.Error(string(got))
	}
}
