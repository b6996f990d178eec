// Lists the frontier, the next to be expanded first.

const MOST_FRONTIER_ROWS = 50;

class FrontierView {
  constructor(section, replay) {
    this.title = section.querySelector(".frontier-title");
    this.rows = section.querySelector(".frontier tbody");
    explainOnHover(this.rows, (event) => {
      const entry = this.moment.frontier[event.target.closest("tr")?.sectionRowIndex];
      return entry ? [entryCard(entry, replay.describe(entry, this.moment))] : [];
    });
  }

  draw(moment) {
    this.moment = moment;
    const { frontier, time, isDetailed } = moment;
    const listed = frontier.slice(0, MOST_FRONTIER_ROWS);
    const extent = listed.length < frontier.length ? `the next ${listed.length} listed` : "next first";
    this.title.textContent = isDetailed ? `Frontier: ${formatCount(frontier.length)}, ${extent}` : "Frontier: left out this far into the search";
    this.rows.replaceChildren(
      ...listed.map(({ state, g, h, f, queued }) =>
        element("tr", queued === time ? "new" : "", ...[state, ...[g, h, f].map(formatCost)].map((text) => element("td", "", text))),
      ),
    );
  }
}

