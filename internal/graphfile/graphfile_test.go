package graphfile_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/internal/graphfile"
)

func describe(g *graphfile.Graph) string {
	var parts []string
	for _, from := range g.Nodes {
		for to, cost := range g.Successors(from) {
			parts = append(parts, fmt.Sprintf("%s>%s=%v", from, to, cost))
		}
	}
	if len(g.Starts)+len(g.Goals) > 0 {
		parts = append(parts, fmt.Sprintf("%q%q", g.Starts, g.Goals))
	}
	return strings.Join(parts, " ")
}

type example struct{ file, text, want string }

var readable = []example{
	{"g", "# note\nA C 2 # note\nA,B\nB C 0x10#note\nStart : A B\ngoal:C", `A>C=2 A>B=1 B>C=16 ["A" "B"]["C"]`},
	{"g", "Lobby Gate#2 7\ngoal: Gate#2", `Lobby>Gate#2=7 []["Gate#2"]`},
	{"g", `"Old Mill" "#1 ""x""" 2` + "\n" + `start: "Old Mill"`, `Old Mill>#1 "x"=2 ["Old Mill"][]`},
	{"g", "c a 1\np sp 2", "c>a=1 p>sp=2"},
	{"g.csv", "Ash,C#,5\nAsh,C,9", "Ash>C#=5 Ash>C=9"},
	{"g.csv", "from,to,cost\nA,B,2\nB,C,3,", "A>B=2 B>C=3"},
	{"g.csv", "From;To;Cost\nA;B;2\nstart:;A;", `A>B=2 ["A"][]`},
	{"g.csv", "id,Target,Source,Weight,label\n7,B,A,2,M1", "A>B=2"},
	{"g.csv", "source,target\nA,B", "A>B=1"},
	{"g.csv", "from,to\nsource,target\ntarget,B", "source>target=1 target>B=1"},
	{"g.csv", "A,Old\u00a0Mill,2\nOld Mill,B,1", "A>Old Mill=2 Old Mill>B=1"},
	{"g", "u,v\nv,w", "u>v=1 v>w=1"},
	{"g.csv", "A;B;2,5\nB;C;1,250", "A>B=2.5 B>C=1.25"},
	{"g.csv", "A;B;2.5\nB;C;1.250", "A>B=2.5 B>C=1.25"},
	{"g.csv", "A,Gate #2,3 # note", "A>Gate #2=3"},
	{"g.csv", "#,from,to,name,cost\n1,A,B,#7,2", "A>B=2"},
	{"g.csv", "from,to,cost\nb,#tag,1\n#tag,c,2\n# b,c,9", "b>#tag=1 #tag>c=2"},
	{"g", "Q:1 http://x/y 2\ngoal: http://x/y", `Q:1>http://x/y=2 []["http://x/y"]`},
	{"g.csv", "http://x/y,Q:1,2", "http://x/y>Q:1=2"},
	{"g.csv", "from,to,type,cost\nA,B,ferry,2", "A>B=2"},
	{"g.csv", "from,to,One way\nA,B,no\nB,C,YES\nC,D,reversed", "A>B=1 B>A=1 B>C=1 D>C=1"},
	{"g.csv", "from,to,directed\nA,B,FALSE\nB,C,TRUE", "A>B=1 B>A=1 B>C=1"},
	{"g.gr", "p sp 3 0", ""},
	{"g.csv", `"Old Mill","B",2` + "\nB,New Mill,3\n" + `"goal: B","",""`, `Old Mill>B=2 B>New Mill=3 []["B"]`},
	{"g.csv", "# \"a\"; b; c; d\nA,B,2 # the old road\nB,C,3", "A>B=2 B>C=3"},
	{"g.csv", "A B 2\nB C", "A>B=2 B>C=1"},
	{"g.TSV", "from\tto\tcost\nOld Mill\tB, east\t2", "Old Mill>B, east=2"},
	{"g.gr", "c towns\np sp 3 2\na 1 2 4\nc more\na 02 3 5", "1>2=4 2>3=5"},
}

func TestGraphsReadHoweverSaved(t *testing.T) {
	for _, c := range readable {
		for _, lineEnd := range []string{"\n", "\r\n", "\r", " \t\n\n"} {
			text := strings.ReplaceAll(c.text, "\n", lineEnd)
			g, err := graphfile.Parse(c.file, text, graphfile.Options{})
			if err != nil {
				t.Errorf("%q: %v", text, err)
			} else if describe(g) != c.want {
				t.Errorf("%q gave %s, want %s", text, describe(g), c.want)
			}
		}
	}
}

func TestPositionsReadHoweverSaved(t *testing.T) {
	for _, c := range []example{
		{"g", "\"Old Mill\" B 2\r\nAt: \"Old Mill\" -1.5 2e3 # note \r\n", ""},
		{"g.csv", "from,to,cost\nOld Mill,B,2\nat:,\"Old Mill\",-1.5,2e3", ""},
	} {
		g, err := graphfile.Parse(c.file, c.text, graphfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		x, y, _ := g.Position("Old Mill")
		_, _, isPlaced := g.Position("B")
		if x != -1.5 || y != 2000 || isPlaced {
			t.Errorf("%q puts the mill at %v %v", c.text, x, y)
		}
	}
}

var faulty = []example{
	{"g", "A C 5\nA B 6\nB C -4", "g:3: the cost -4 is negative"},
	{"g.csv", "from,to,cost\nA,B,-1", "g.csv:2: the cost -1 is negative"},
	{"g.gr", "p sp 2 1\na 1 2 -1", "g.gr:2: the cost -1 is negative"},
	{"g", "A B nan", "g:1: expected FROM TO COST"},
	{"g", "A B\nbegin: A", "g:2: expected FROM TO COST"},
	{"g", "A B\nh: b 1", "g:2: b is on no edge"},
	{"g", "A B\nat: b 1 2", "g:2: b is on no edge"},
	{"g", "A B\nat: A 1", "g:2: expected at: NODE X Y"},
	{"g", "A B\nat: A 1 inf", "g:2: expected at: NODE X Y"},
	{"g", "A B\nat: A 1 2\nat: A 2 1", "g:3: A is already at 1 2"},
	{"g", `"Old Mill B 2`, "g:1: a quote is unclosed"},
	{"g.csv", "A,B,x\nB,C,1", "g.csv:1: this row is neither an edge"},
	{"g.csv", "A;B;2\nB;C;1,250", "g.csv:2: 1,250 may be in thousands or have decimals; write 1250 or 1.2500"},
	{"g.csv", "A;B;950\nB;C;1.250", "g.csv:2: 1.250 may be in thousands"},
	{"g.tsv", "A\tB\t2,5\nB\tC\t1.250", "g.tsv:2: 1.250 may be in thousands"},
	{"g.csv", "A,B,2.5\nB,C,\"1,250\"", "g.csv:2: 1,250 may be in thousands"},
	{"g.csv", "gid,source,target\n10,A,B", "g.csv:1: the column gid is not known, and may be the cost; the columns are gid, "},
	{"g.csv", "u,v,key\nA,B,0", "g.csv:1: the column key is not known"},
	{"g.csv", "from,to,cost,closed\nA,B,1,yes", "g.csv:1: the column closed is not known"},
	{"g.csv", "von;nach;Jahr\nA;B;1999", "g.csv:1: this row is neither an edge"},
	{"g.csv", "source,target\ntarget,B", "g.csv:1: this row names a node"},
	{"g.csv", "A,B,1\nB,C", "g.csv:2: this row has no cost"},
	{"g.csv", "A,B\nfinish:,B", "g.csv:2: expected FROM TO COST"},
	{"g.csv", "A B 2\nfrom,to,cost\nB,C,1", `g.csv:1: "A B 2" may be a title`},
	{"g.csv", "from,to,type\nA,B,Undirected\nB,C,Undirceted", `g.csv:3: type is "Undirceted"`},
	{"g.csv", "from,to,oneway\nA,B,", `g.csv:2: oneway is ""`},
	{"g.csv", "from,to,type,oneway\nA,B,Directed,no", `g.csv:2: oneway is "no", but another column`},
	{"g.csv", "from,to,cost,reverse_cost,oneway\nA,B,1,1,yes", "g.csv:2: this row is one-way"},
	{"g.csv", "from,to,cost,reverse_cost\nA,B,1,", `g.csv:2: the cost "" is not a number`},
	{"g.csv", "from,to,cost\nA,B,1\n#B,C,2", `g.csv:3: "#B" may begin a comment or an edge`},
	{"g", "b \"#tag\" 1\n#tag c 1", `g:2: "#tag" may begin a comment or an edge`},
	{"g", "A B {'year': 1999}", "g:1: the column year is not known"},
	{"g", "A B {'weight': 4}\nB C {}", "g:2: this edge's cost is missing, but that on line 1 is weight"},
	{"g", "A B\nh: A 1\nh: A 2", "g:3: A already has the estimate 1"},
	{"g", "// roads\nstrict digraph G {\nA -> B\n}", "g:1: this is DOT"},
	{"g", "graph {\nA -- B\n}", "g:1: this is DOT"},
	{"g", "Creator \"x\"\ngraph\n[\n]", "g:1: this is GML"},
	{"g", "<?xml version='1.0'?>\n<graphml/>", "g:1: this is GraphML"},
	{"g.co", "c towns\np aux sp co 1\nv 1 2 3", "g.co:1: this is DIMACS coordinates"},
	{"g.csv", `5" pipe,3`, `g.csv:1: bare "`},
	{"g.csv", "A,B,2\nB C 3", "g.csv:2: this row has no cost"},
	{"g.adjlist", "1 2 3", "g.adjlist:1: this is an adjacency list"},
	{"g.gr", "p sp 2000000000 0", "g.gr:1: over the limit"},
	{"g.csv", "A,B,1\nA,B,#DIV/0!", `g.csv:2: expected FROM TO COST, but the cost "#DIV/0!"`},
	{"g.csv", "from,to,cost\nA,B,", "g.csv:2: this row has no cost"},
	{"g.csv", "A,B,1\nA,,2", "g.csv:2: an edge needs a name"},
	{"g.csv", "A,,2", "g.csv:1: cell 3 is in no column"},
	{"g.csv", "A,B\x00,2", `g.csv:1: the name "B\x00" holds a character that cannot be seen`},
	{"g.csv", "A,B # note", "g.csv:1: a '#' may begin a comment"},
	{"g.csv", "A,Gate 2", `g.csv:1: "Gate 2" may end in a cost`},
	{"g.csv", "from,to,cost,length\nA,B,1,2", `g.csv:1: the cost may be cost or length`},
	{"g.csv", "from,to,cost\nA,B,1,5", "g.csv:2: cell 4 is in a column that line 1 does not name"},
	{"g.gr", "c\np sp 3 2\na 1 2 4", "g.gr:2: this line gives the number of arcs as 2, but the file has 1"},
	{"g.gr", "p sp 3 1\na 1 4 4", `g.gr:2: the node "4" is not a number from 1 to 3`},
}

func TestFaultsNameFileLineAndCause(t *testing.T) {
	for _, c := range faulty {
		_, err := graphfile.Parse(c.file, c.text, graphfile.Options{})
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q gave %v, want %s", c.text, err, c.want)
		}
	}
}

func TestMemoryIsAskedFor(t *testing.T) {
	const edges = 10_000
	largest := 0
	reserve := func(bytes int) { largest = max(largest, bytes) }
	_, err := graphfile.Parse("g", strings.Repeat("A B\n", edges), graphfile.Options{Reserve: reserve})
	if err != nil || largest < 12*edges {
		t.Error(largest, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range append(readable, faulty...) {
		f.Add(c.text)
	}
	place := regexp.MustCompile(`^g\.\w+:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []string{"g.txt", "g.csv", "g.tsv"} {
			g, err := graphfile.Parse(file, text, graphfile.Options{})
			if err == nil {
				wantSameEdgesBothWays(t, g)
			} else if !place.MatchString(err.Error()) {
				t.Errorf("the error names no file and line: %v", err)
			}
		}
	})
}

func wantSameEdgesBothWays(t *testing.T, g *graphfile.Graph) {
	t.Helper()
	type edge struct {
		from, to string
		cost     float64
	}
	balance := map[edge]int{}
	for _, node := range g.Nodes {
		for to, cost := range g.Successors(node) {
			balance[edge{node, to, cost}]++
		}
		for from, cost := range g.Predecessors(node) {
			balance[edge{from, node, cost}]--
		}
	}
	for e, excess := range balance {
		if excess != 0 || !(e.cost >= 0) {
			t.Errorf("%v is listed %d more times forward than back", e, excess)
		}
	}
}

func BenchmarkMillionEdges(b *testing.B) {
	var text strings.Builder
	for i := range 1_000_000 {
		fmt.Fprintf(&text, "n%d,n%d,%d\n", i/4, i*31%250_000, i%9)
	}
	for _, file := range []string{"g.txt", "g.csv"} {
		b.Run(file, func(b *testing.B) {
			for b.Loop() {
				if _, err := graphfile.Parse(file, text.String(), graphfile.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
