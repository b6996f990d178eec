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
    explainOnHover(section.querySelector(".stage"), (event) => {
      const entry = replay.entries[event.target.closest("[data-entry]")?.dataset.entry];
      return entry ? [entryCard(entry, `${entry.action}: ${replay.describe(entry, this.moment)}`)] : [];
    });
  }

  draw(moment) {
    this.moment = moment;
    for (const { part, entry, kind, finalClass } of this.parts) {
      const className = moment.isFinished ? finalClass : `${kind} ${this.standing(entry, moment)}`;
      if (part.getAttribute("class") !== className) part.setAttribute("class", className);
    }
  }

  standing(entry, { time, current }) {
    if (!entry || entry.queued > time) return "unborn";
    if (entry.left > time) return "waiting";
    if (entry.fate !== "expanded") return "dropped";
    return entry === current ? "expanded current" : "expanded";
  }
}

