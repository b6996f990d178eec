// Redraws the explored cells and the frontier of a maze, whose unit is the tile.

class MazeView {
  constructor(section, replay) {
    this.replay = replay;
    this.shades = [...section.querySelectorAll(".stage .shade")];
    this.frontier = shape("path", { class: "frontier-marks" });
    this.backward = shape("path", { class: "backward-marks" });
    this.current = shape("path", { class: "current-mark" });
    this.shades.at(-1).after(this.backward, this.frontier, this.current);
    explainOnHover(section.querySelector(".stage svg"), (event) => this.explain(event));
  }

  outline(tile, strokes) {
    const { columns } = this.replay.grid;
    return tile >= 0 ? `M${tile % columns} ${Math.floor(tile / columns)}${strokes}` : "";
  }

  draw(moment, shading) {
    const square = "h1v1h-1z";
    const diamond = "m.5 .2l.3 .3-.3 .3-.3-.3z";
    const smallSquare = "m.2 .2h.6v.6h-.6z";
    this.moment = moment;
    const outlines = this.shades.map(() => "");
    for (const tile of this.replay.tiles) {
      if (tile.firstVisit <= moment.time) outlines[tile.shades[shading]] += this.outline(tile.index, square);
    }
    this.shades.forEach((path, shade) => path.setAttribute("d", outlines[shade]));
    const waiting = (isBackward, strokes) => {
      const tiles = new Set(moment.frontier.filter((entry) => entry.isBackward === isBackward).map(({ spot }) => spot));
      return [...tiles].map((tile) => this.outline(tile, strokes)).join("");
    };
    this.frontier.setAttribute("d", waiting(false, diamond));
    this.backward.setAttribute("d", waiting(true, smallSquare));
    this.current.setAttribute("d", this.outline(moment.current?.spot, square));
  }

  explain(event) {
    const { replay, moment } = this;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.frontier.getScreenCTM().inverse());
    if (x < 0 || y < 0 || x >= replay.grid.columns) return [];
    const index = Math.floor(y) * replay.grid.columns + Math.floor(x);
    const tile = replay.tiles.find((tile) => tile.index === index && tile.firstVisit <= moment.time);
    const content = spotCards(replay, index, moment);
    if (!tile) return content;
    const visits = `${formatCount(tile.visits)} here in the whole search`;
    return [element("div", "", `First expanded at ${formatCount(tile.firstVisit)}; ${visits}`), ...content];
  }
}

