// Lists the frontier, the next to be expanded first if the search has said which that is.

const MOST_FRONTIER_ROWS = 50;

class FrontierView {
  constructor(section, replay) {
    this.replay = replay;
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
    const heading = `Frontier: ${this.count(frontier)}, ${this.extent(frontier)}`;
    this.title.textContent = isDetailed ? heading : "Frontier: left out this far into the search";
    this.rows.replaceChildren(
      ...listed.map(({ state, g, h, f, queued, isBackward }) => {
        const row = element("tr", "", ...[state, ...[g, h, f].map(formatCost)].map((text) => element("td", "", text)));
        row.classList.toggle("new", queued === time);
        if (this.replay.hasBackward) row.classList.add(isBackward ? "backward" : "forward");
        return row;
      }),
    );
  }

  count(frontier) {
    if (!this.replay.hasBackward) return formatCount(frontier.length);
    const backward = frontier.filter(({ isBackward }) => isBackward).length;
    return `${formatCount(frontier.length - backward)} forward, ${formatCount(backward)} backward`;
  }

  extent(frontier) {
    const isCut = frontier.length > MOST_FRONTIER_ROWS;
    if (this.replay.isOrdered) return isCut ? `the next ${MOST_FRONTIER_ROWS} listed` : "next first";
    return isCut ? `${MOST_FRONTIER_ROWS} listed, unordered` : "unordered";
  }
}

