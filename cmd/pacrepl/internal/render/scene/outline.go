package scene

import (
	"strings"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// Outline is what the page needs, beside a map's figure, to label the map at any zoom.
type Outline struct {
	// Names go by place.
	Names []string      `json:"names"`
	Roads []roadOutline `json:"roads"`
}

type roadOutline struct {
	From     int    `json:"from"`
	To       int    `json:"to"`
	Cost     string `json:"cost"`
	IsTwoWay bool   `json:"isTwoWay,omitzero"`
	HasTwin  bool   `json:"hasTwin,omitzero"`
}

// Outline describes every place and road that is drawn.
func (m *Map) Outline() Outline {
	outline := Outline{Roads: []roadOutline{}}
	for _, p := range m.places {
		outline.Names = append(outline.Names, p.name())
	}
	for i, cost := range m.costLabels() {
		r := m.roads[i]
		outline.Roads = append(outline.Roads, roadOutline{r.from, r.to, cost, r.isTwoWay, r.hasTwin})
	}
	return outline
}

// costLabels go by road. Each lists the lowest few of the road's costs.
func (m *Map) costLabels() (labels []string) {
	const most = 3
	var all []result.Number
	for _, r := range m.roads {
		all = append(all, r.costs...)
	}
	digits := result.DigitsFor(all...)
	for _, r := range m.roads {
		var costs []string
		for _, cost := range r.costs[:min(len(r.costs), most)] {
			costs = append(costs, digits.Format(cost))
		}
		if len(r.costs) > most {
			costs = append(costs, "…")
		}
		labels = append(labels, strings.Join(costs, ", "))
	}
	return labels
}
