// Shows each place of a map as it was at a time, with the road by which the search came to it.

const PLACE_PIXELS = { least: 2.5, most: 8 };
const GOAL_RING_PIXELS = 5;
// A place shows the first of these that any of its states has.
const STANDINGS = ["expanded current", "waiting", "expanded", "dropped"];

class MapView {
  constructor(section, replay) {
    this.replay = replay;
    this.stage = section.querySelector(".stage");
    this.figure = this.stage.querySelector("svg");
    this.hint = section.querySelector(".zoom-hint");
    this.taken = [...this.figure.querySelectorAll(".taken")];
    this.places = [...this.figure.querySelectorAll(".place")].map((group, index) => ({
      index,
      group,
      name: replay.map.names[index],
      centre: centreOf(group.querySelector("circle.body")),
      ring: group.querySelector(".ring"),
      square: group.querySelector(".square"),
      entries: [],
    }));
    this.drawnRadius = this.figure.querySelector("circle.body").r.baseVal.value;
    for (const entry of replay.entries) this.places[entry.spot]?.entries.push(entry);
    this.roads = new Roads(this.figure, replay.map.roads, this.places.map(({ centre }) => centre));
    this.labels = new MapLabels(this.figure, this.places);
    this.stage.addEventListener("viewchange", () => this.fitView());
    explainOnHover(this.stage, (event) => this.explain(event));
  }

  // Of the states that one side of the search has brought to a place, the one that tells most.
  shown(place, isBackward) {
    for (const wanted of STANDINGS) {
      const entry = place.entries.findLast((e) => e.isBackward === isBackward && standing(e, this.moment) === wanted);
      if (entry) return entry;
    }
  }

  draw(moment) {
    this.moment = moment;
    const roads = ["", ""];
    for (const place of this.places) {
      const sides = [this.shown(place, false), this.shown(place, true)];
      this.drawPlace(place, ...sides);
      sides.forEach((entry, side) => {
        const from = this.places[this.replay.entries[entry?.parent]?.spot]?.centre;
        if (from) roads[side] += `M${from.x} ${from.y} ${place.centre.x} ${place.centre.y}`;
      });
    }
    this.taken.forEach((path, side) => path.setAttribute("d", roads[side]));
    this.drawLabels();
  }

  drawPlace(place, forward, backward) {
    const { moment, replay } = this;
    const entries = [forward, backward].filter(Boolean);
    const standings = entries.map((entry) => standing(entry, moment));
    const alone = backward ? "from-goal" : "unmet";
    setClass(place.group, `place ${forward ? standing(forward, moment) : alone}`);
    if (place.square) setClass(place.square, `square backward ${standing(backward, moment)}`);
    place.isCurrent = place.index === moment.focus?.spot;
    place.isChanged = place.isCurrent || (!moment.isFinished && entries.some(({ queued }) => queued === moment.time));
    const tiers = [place.isCurrent, place.isChanged, standings.includes("waiting"), entries.length > 0, true];
    place.urgency = -tiers.indexOf(true);
    place.rows = [{ className: "name", text: place.name, isBold: entries.length > 0 }];
    for (const entry of entries) {
      const className = entry.isBackward ? "sum backward" : "sum";
      place.rows.push({ className, text: this.sum(entry), isBold: standing(entry, moment) === "waiting" });
      const replaced = entry.queued === moment.time && moment.current && replay.replacedBy(entry);
      if (replaced) place.rows.push({ className: "sum replaced", text: `was ${this.sum(replaced)}` });
    }
  }

  sum(entry) {
    const [g, h, f] = [entry.g, entry.h, entry.f].map(formatCost);
    if (entry.isBackward) return `${g} to goal`;
    return entry.h === null ? `g=${g}` : `${g}+${h}=${f}`;
  }

  drawLabels() {
    if (this.moment && this.scale) this.hint.hidden = this.labels.draw();
  }

  fitView() {
    const { stage, figure } = this;
    const scale = parseFloat(figure.style.width) / figure.viewBox.baseVal.width;
    if (scale !== this.scale) this.rescale(scale);
    const { x: left, y: top } = this.inFigure(stage.getBoundingClientRect());
    const bounds = { left, top, right: left + stage.clientWidth, bottom: top + stage.clientHeight };
    this.labels.setView(bounds, scale, this.roads.all);
    this.drawLabels();
  }

  // A point of the window, in pixels from the figure's corner.
  inFigure({ x, y }) {
    const corner = this.figure.getBoundingClientRect();
    return { x: x - corner.x, y: y - corner.y };
  }

  // Zooming moves places apart. They grow only until they have their full size.
  rescale(scale) {
    const { width, height } = this.figure.viewBox.baseVal;
    const spacing = scale * Math.sqrt((width * height) / this.places.length);
    const radius = Math.max(PLACE_PIXELS.least, Math.min(PLACE_PIXELS.most, spacing / 11));
    Object.assign(this, { scale, radius });
    this.stage.classList.add("fitted");
    this.stage.style.setProperty("--radius", `${radius}px`);
    this.stage.style.setProperty("--mark", Math.max(radius, 6) / this.drawnRadius / scale);
    this.stage.style.setProperty("--square", radius / this.drawnRadius / scale);
    for (const place of this.places) {
      place.group.querySelector("circle.body").setAttribute("r", radius / scale);
      const symbol = place.square ? 1.5 * radius : radius;
      place.ring?.setAttribute("r", (symbol + GOAL_RING_PIXELS) / scale);
      // The first place is the start, where Pacman stands.
      place.reach = symbol + 2 + (place.ring || place.index === 0 ? GOAL_RING_PIXELS : 0);
    }
    this.roads.draw(scale, radius);
  }

  // What is right under the pointer comes before what is only within a finger's reach.
  subjectAt(event) {
    const point = this.inFigure({ x: event.clientX, y: event.clientY });
    return (
      nearest(this.places, this.figure, event, this.radius + 3) ??
      this.labels.subjectAt(point) ??
      this.roads.nearest(point, 5) ??
      nearest(this.places, this.figure, event) ??
      this.roads.nearest(point, FINGER_PIXELS)
    );
  }

  explain(event) {
    const subject = this.subjectAt(event);
    if (!subject) return [];
    if (subject.line) {
      const ends = [subject.from, subject.to].map((index) => this.places[index].name);
      const arrow = subject.isTwoWay ? " ↔ " : " → ";
      return [element("div", "", `${ends.join(arrow)}: `, element("b", "", subject.cost))];
    }
    const cards = spotCards(this.replay, subject.index, this.moment);
    if (cards.length > 0) return cards;
    const status = this.moment.isDetailed ? "not reached" : "not recorded";
    return [element("div", "entry", status, element("pre", "", subject.name))];
  }
}

