// Shows each node and edge of a search tree as it was at a time.

class TreeView {
  constructor(section, replay) {
    this.replay = replay;
    this.parts = [...section.querySelectorAll(".stage [data-entry]")].map((part) => ({
      part,
      entry: replay.entries[part.dataset.entry],
      kind: part.classList[0],
      finalClass: part.getAttribute("class"),
    }));
    this.dots = this.parts
      .filter(({ kind }) => kind === "dot")
      .map(({ part, entry }) => ({ entry, centre: centreOf(part.firstChild) }));
    this.figure = section.querySelector(".stage svg");
    explainOnHover(this.figure, (event) => {
      const entry = this.entryAt(event);
      return entry ? [entryCard(entry, `${entry.action}: ${replay.describe(entry, this.moment)}`)] : [];
    });
  }

  // Dots overlap, so the nearest answers, unless one of the plan's lies over it.
  entryAt(event) {
    const node = event.target.closest(".card, .dot.on-plan");
    if (node) return this.replay.entries[node.dataset.entry];
    const born = this.dots.filter(({ entry }) => entry?.queued <= this.moment.time);
    return nearest(born, this.figure, event)?.entry;
  }

  draw(moment) {
    this.moment = moment;
    for (const { part, entry, kind, finalClass } of this.parts) {
      const className = moment.isFinished ? finalClass : `${kind} ${standing(entry, moment)}`;
      setClass(part, entry?.isBackward ? `${className} backward` : className);
    }
  }
}

