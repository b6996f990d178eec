// @ts-check
// Draws the roads of a map, with arrowheads and lanes that keep their size on the screen at any zoom.

/* global along, distanceToLine, lengthOf, rightOf, scaled */
/* exported Roads */

/**
 * A road as package scene describes it. One that hasTwin runs beside the way back, which has another cost.
 * @typedef {{from: number, to: number, cost: string, isTwoWay?: boolean, hasTwin?: boolean}} RoadOutline
 */
/** @typedef {RoadOutline & {line: Line}} Road Its line is in pixels from the figure's corner. */

class Roads {
  /**
   * @param {SVGSVGElement} figure
   * @param {RoadOutline[]} outlines
   * @param {Point[]} centres The places, in the figure's units.
   */
  constructor(figure, outlines, centres) {
    this.lines = figure.querySelector(".roads");
    this.heads = figure.querySelector(".road-heads");
    this.outlines = outlines;
    this.centres = centres;
    /** @type {Road[]} */
    this.all = [];
  }

  /**
   * @param {number} scale Pixels to the figure's unit.
   * @param {number} radius A place's, in pixels.
   */
  draw(scale, radius) {
    this.all = this.outlines.map((outline) => {
      const middle = { from: scaled(this.centres[outline.from], scale), to: scaled(this.centres[outline.to], scale) };
      const lane = outline.hasTwin ? radius / 2 : 0;
      return { ...outline, line: { from: rightOf(middle, middle.from, lane), to: rightOf(middle, middle.to, lane) } };
    });
    /** @type {(points: Point[]) => string} */
    const path = (points) => `M${points.map(({ x, y }) => `${x / scale} ${y / scale}`).join(" ")}`;
    const oneWay = this.all.filter(({ isTwoWay }) => !isTwoWay);
    this.lines?.setAttribute("d", this.all.map(({ line }) => path([line.from, line.to])).join(""));
    this.heads?.setAttribute("d", oneWay.map(({ line }) => `${path(Roads.arrowhead(line, radius))}z`).join(""));
  }

  /**
   * The corners of an arrowhead that stops short of the place at a line's end.
   * @param {Line} line
   * @param {number} radius
   */
  static arrowhead(line, radius) {
    const length = lengthOf(line) || 1;
    const tip = along(line, 1 - (1.5 * radius) / length);
    const base = along(line, 1 - (2.9 * radius) / length);
    return [rightOf(line, base, -0.7 * radius), tip, rightOf(line, base, 0.7 * radius)];
  }

  /**
   * The nearest road within reach of a point.
   * @param {Point} point
   * @param {number} reach
   */
  nearest(point, reach) {
    let found;
    let least = reach;
    for (const road of this.all) {
      const distance = distanceToLine(point, road.line);
      if (distance < least) [found, least] = [road, distance];
    }
    return found;
  }
}

