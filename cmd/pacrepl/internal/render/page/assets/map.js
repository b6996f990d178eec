// Shows each place of a map as it was at a time, with the road by which the search came to it.

class MapView {
  constructor(section, replay) {
    this.replay = replay;
    this.taken = section.querySelector(".stage .taken");
    this.places = [...section.querySelectorAll(".stage .place")].map((group, index) => ({
      index,
      group,
      centre: centreOf(group.querySelector(".body")),
      sum: group.querySelector(".sum"),
      entries: [],
    }));
    for (const entry of replay.entries) this.places[entry.spot]?.entries.push(entry);
    const figure = section.querySelector(".stage svg");
    explainOnHover(figure, (event) => {
      const place = nearest(this.places, figure, event);
      return place ? spotCards(replay, place.index, this.moment) : [];
    });
  }

  // Of the states at one place, the one that tells most.
  shown(place, moment) {
    for (const wanted of ["expanded current", "waiting", "expanded", "dropped"]) {
      const entry = place.entries.findLast((entry) => standing(entry, moment) === wanted);
      if (entry) return entry;
    }
  }

  draw(moment) {
    this.moment = moment.isFinished ? { ...moment, current: undefined } : moment;
    let roads = "";
    for (const place of this.places) {
      const entry = this.shown(place, this.moment);
      setClass(place.group, `place ${entry ? standing(entry, this.moment) : "unmet"}`);
      const [g, h, f] = entry ? [entry.g, entry.h, entry.f].map(formatCost) : [];
      const sum = entry?.h === null ? `g=${g}` : `${g}+${h}=${f}`;
      place.sum?.replaceChildren(entry ? sum : "");
      const from = this.places[this.replay.entries[entry?.parent]?.spot]?.centre;
      if (from) roads += `M${from.x} ${from.y} ${place.centre.x} ${place.centre.y}`;
    }
    this.taken.setAttribute("d", roads);
  }
}

