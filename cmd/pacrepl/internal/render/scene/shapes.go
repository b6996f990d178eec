package scene

import "math"

func (c *Canvas) pacman(at vector, size float64) {
	c.Place(Figure{Markup: `<path class="pacman" d="M0 0L.37-.25A.45.45 0 1 0 .37.25z"/>`}, at.x, at.y, size)
}

func (c *Canvas) target(at vector, size float64) {
	c.Place(Figure{Markup: `<g class="goal"><circle r=".4"/><circle class="eye" r=".16"/></g>`}, at.x, at.y, size)
}

// arrowhead is the outline of one that points ahead.
func (c *Canvas) arrowhead(tip, ahead vector, length float64) {
	base := tip.plus(ahead, -length)
	left, right := base.plus(ahead.right(), -0.525*length), base.plus(ahead.right(), 0.525*length)
	c.Add("M%v %v %v %v %v %vz", left.x, left.y, tip.x, tip.y, right.x, right.y)
}

func (c *Canvas) cross(at vector, size float64) {
	const markup = `<g class="fault"><circle r=".48"/><path d="M-.2-.2l.4.4m0-.4l-.4.4"/></g>`
	c.Place(Figure{Markup: markup}, at.x, at.y, size)
}

// route is a line with arrowheads, through points of which no two neighbours are equal.
// Where a step is also taken the other way, both keep to the right so that both show.
func (c *Canvas) route(class string, points []vector, size float64) {
	isTaken := map[[2]vector]bool{}
	for i, to := range points[1:] {
		isTaken[[2]vector{points[i], to}] = true
	}
	var line, heads Canvas
	headSpacing := 2 * int(math.Round(size))
	for i, to := range points[1:] {
		from := points[i]
		ahead := from.towards(to)
		if isTaken[[2]vector{to, from}] {
			const lane = 0.21
			from, to = from.plus(ahead.right(), lane).plus(ahead, lane), to.plus(ahead.right(), lane).plus(ahead, -lane)
		}
		line.Add("%v %v %v %v ", from.x, from.y, to.x, to.y)
		// The first step gets no head unless it is the only one, as the start's mark would hide it.
		if isOnlyStep := len(points) == 2; isOnlyStep || i%headSpacing == 1 {
			tip := to
			if !isOnlyStep {
				tip = vector{}.plus(from, 0.5).plus(to, 0.5).plus(ahead, 0.2*size)
			}
			heads.arrowhead(tip, ahead, 0.4*size)
		}
	}
	c.Add(`<g class="route %s"><path class="line" stroke-width="%v"`, class, 0.12*size)
	if class == "onward" {
		c.Add(` stroke-dasharray="%v"`, 0.2*size)
	}
	c.Add(` d="M%s"/><path class="heads" d="%s"/></g>`, line.String(), heads.String())
}
