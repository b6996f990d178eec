package graphfile_test

import (
	"strings"
	"testing"

	"github.com/pacrepl/pacrepl/internal/graphfile"
)

const (
	gephi = "Source,Target,Type,Id,Label,timeset,Weight\nA,B,Undirected,0,,,4.0\nB,C,Directed,1,,,1.5\n"
	// osmnx lists a two-way street once for each way.
	osmnx = `u,v,key,osmid,name,highway,oneway,reversed,length,geometry
1,2,0,"[71, 72]","['Elm Row', 'Fir Row']",residential,False,False,40.512,"LINESTRING (0 0, 1 1)"
2,1,0,"[72, 71]","['Elm Row', 'Fir Row']",residential,False,True,41.512,"LINESTRING (1 1, 0 0)"
2,3,0,73,,primary,True,False,10.5,"LINESTRING (1 1, 2 2)"
3,4,0,74,,primary,False,False,7,"LINESTRING (2 2, 3 3)"
`
	pgRouting = `gid,osm_id,length,length_m,name,source,target,cost,reverse_cost,cost_s,reverse_cost_s,one_way,oneway
1,71,4,400,Elm Row,1,2,4,5,40,50,0,UNKNOWN
2,72,1,100,,2,3,1,-1,10,-10,1,YES
3,73,2,200,,3,4,-2,2,-20,20,-1,REVERSED
4,74,2,200,,4,1,-1,-1,-1,-1,2,NO
`
	networkx = "A B {'weight': np.float64(4.0), 'road': \"King's, east\", 'minutes': 7}\n" +
		"B C {'minutes': 2, 'weight': 1}\n"
)

func TestFilesAsOtherProgramsWriteThem(t *testing.T) {
	type options = graphfile.Options
	for _, c := range []struct {
		file, text string
		options    options
		want       string
	}{
		{"gephi.csv", gephi, options{}, "A>B=4 B>A=4 B>C=1.5"},
		{"gephi.csv", gephi, options{Undirected: true}, "A>B=4 B>A=4 B>C=1.5 C>B=1.5"},
		{"gephi.csv", gephi, options{Cost: "none"}, "A>B=1 B>A=1 B>C=1"},
		{"gephi.csv", gephi, options{From: "target", To: "source"}, "B>A=4 A>B=4 C>B=1.5"},
		{"gephi.csv", gephi, options{Cost: "km"}, "gephi.csv:1: there is no column km"},
		{"gephi.csv", gephi, options{From: "A"}, "gephi.csv:1: this row is neither"},
		{"osmnx.csv", osmnx, options{}, "1>2=40.512 2>1=41.512 2>3=10.5 3>4=7 4>3=7"},
		{"ways.csv", pgRouting, options{}, "1>2=4 2>1=5 2>3=1 4>3=2"},
		{"ways.csv", pgRouting, options{Cost: "cost_s"}, "1>2=40 2>1=50 2>3=10 4>3=20"},
		{"ways.csv", pgRouting, options{Cost: "length_m"}, "1>2=400 2>1=400 2>3=100 4>3=200"},
		{"ways.csv", pgRouting, options{Cost: "none"}, "1>2=1 2>1=1 2>3=1 4>3=1"},
		{"nx.edgelist", "A B {}\nB C {}", options{}, "A>B=1 B>C=1"},
		{"nx.csv", "A,B,{'weight': 4}\nB,C,{'weight': 1e-05}", options{}, "A>B=4 B>C=1e-05"},
		{"nx.edgelist", networkx, options{Cost: "weight"}, "A>B=4 B>C=1"},
		{"nx.edgelist", networkx, options{Cost: "minutes"}, "A>B=7 B>C=2"},
		{"pandas.csv", ",source,target,weight\n0,A,B,4\n", options{}, "A>B=4"},
		{"excel.csv", "Roads, north;;\n;;\nFrom;To;Cost\nA;B;3,5\n;;\n", options{}, "A>B=3.5"},
		{"excel.txt", "Roads\t\t\nFrom\tTo\tCost\nOld Mill\tGate 2\t3,5\n", options{}, "Old Mill>Gate 2=3.5"},
		{"calc.csv", "\"Source: a survey\",,\nfrom,to,cost\nA,B,\"3,5\"\n", options{}, "A>B=3.5"},
		{"de.csv", "Wege\nvon;nach;Jahr;km\nA;B;1999;2", options{From: "von", To: "nach", Cost: "km"}, "A>B=2"},
		{"plain.txt", "A B 2", options{Cost: "none"}, "A>B=1"},
		{"plain.txt", "A B 2", options{From: "A", To: "B"}, "plain.txt:1: from, to and cost choose among"},
	} {
		g, err := graphfile.Parse(c.file, c.text, c.options)
		if err == nil && describe(g) != c.want {
			t.Errorf("%s with %+v gave %s, want %s", c.file, c.options, describe(g), c.want)
		}
		if err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s with %+v: %v, want %s", c.file, c.options, err, c.want)
		}
	}
}

func TestDIMACSNodeNeedsNoArc(t *testing.T) {
	g, err := graphfile.Parse("g.gr", "p sp 3 1\na 3 1 4", graphfile.Options{})
	if err != nil || !g.Has("2") || g.Has("4") || len(g.Nodes) != 3 {
		t.Error(g, err)
	}
}
