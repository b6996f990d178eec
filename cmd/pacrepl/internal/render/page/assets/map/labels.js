// @ts-check
// Writes the names, sums and costs that there is room for in the part of a map that is in view.
// Text keeps its size on the screen, so zooming in makes room for more.

/* global LabelSpace, along, boxAround, clipLine, covers, lengthOf, scaled, shape */
/* exported MapLabels */

/** @typedef {{className: string, text: string, isBold?: boolean}} Row One line of a label. */
/**
 * Places of higher urgency get room first, and the one that isCurrent always does.
 * @typedef {object} Place
 * @property {number} index
 * @property {Point} centre In the figure's units.
 * @property {SVGGElement} group
 * @property {number} reach How far its symbols extend, in pixels.
 * @property {Row[]} rows
 * @property {number} urgency
 * @property {boolean} isCurrent
 * @property {boolean} isChanged Whether this step expanded or queued a state here.
 */
/** @typedef {{box: Slot, rows: Row[]}} Label */

const LABEL_FONT = "system-ui, Helvetica, Arial, sans-serif";
const LABEL_PIXELS = { narrow: 11, wide: 13 };
const NARROW_MAP_PIXELS = 560;
// A view with less room for each place, or with more roads, is too crowded to read and too slow to label.
const LEAST_AREA_OF_PLACE = 900;
const MOST_LABELLED_ROADS = 1000;

class MapLabels {
  /**
   * @param {SVGSVGElement} figure
   * @param {Place[]} places
   */
  constructor(figure, places) {
    for (const still of figure.querySelectorAll(".name, .sum, .cost")) still.remove();
    this.places = places;
    this.costs = shape("g", {});
    places[0].group.before(this.costs);
    this.ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    /** @type {Map<Place | Road, Label>} */
    this.labels = new Map();
    /** @type {Element[]} */
    this.elements = [];
    /**
     * Which of its boxes each label first took in this view. It returns there, so that stepping moves few labels.
     * @type {Map<Place | Road, number>}
     */
    this.homes = new Map();
    /** @type {Place[]} */
    this.placesInView = [];
    /** @type {{part: Line, road: Road}[]} */
    this.roadsInView = [];
    this.bounds = { left: 0, top: 0, right: 0, bottom: 0 };
    this.scale = 1;
  }

  /**
   * @param {Box} bounds What is in view, in pixels from the figure's corner.
   * @param {number} scale Pixels to the figure's unit.
   * @param {Road[]} roads
   */
  setView(bounds, scale, roads) {
    this.bounds = bounds;
    this.scale = scale;
    this.homes.clear();
    this.placesInView = this.places.filter(({ centre }) => covers(bounds, scaled(centre, scale)));
    this.roadsInView = roads.flatMap((road) => {
      const part = clipLine(road.line, bounds);
      return part ? [{ part, road }] : [];
    });
  }

  /** Returns whether every place and road in view got its whole label. */
  draw() {
    const { bounds, placesInView, roadsInView } = this;
    const area = (bounds.right - bounds.left) * (bounds.bottom - bounds.top);
    const isCrowded = placesInView.length * LEAST_AREA_OF_PLACE > area;
    const roads = isCrowded || roadsInView.length > MOST_LABELLED_ROADS ? [] : roadsInView;
    const places = placesInView.filter(({ isCurrent }) => isCurrent || !isCrowded);
    places.sort((a, b) => b.urgency - a.urgency);
    const symbols = new Map(placesInView.map((place) => [place, this.symbolOf(place)]));
    const lines = roads.map(({ part }) => part);
    let space = new LabelSpace(bounds, symbols, lines);
    const isWhole = places.every((place) => this.labelPlace(space, place, place.rows));
    if (!isWhole) {
      space = new LabelSpace(bounds, symbols, lines);
      this.labelNamesFirst(space, places);
    }
    for (const { part, road } of roads) this.labelRoad(space, part, road);
    for (const element of this.elements) element.remove();
    this.labels = space.labels;
    this.elements = [...this.labels].map(([subject, label]) => this.write(subject, label));
    const wholeRoads = roadsInView.filter(({ road: { line } }) => covers(bounds, line.from) && covers(bounds, line.to));
    return isWhole && !isCrowded && wholeRoads.every(({ road }) => this.labels.has(road));
  }

  /** @param {Place} place */
  symbolOf({ centre, reach }) {
    return boxAround(scaled(centre, this.scale), { width: 2 * reach, height: 2 * reach });
  }

  /**
   * Where not everything fits, only the places that this step has changed put their sums before others' names.
   * @param {LabelSpace} space
   * @param {Place[]} places
   */
  labelNamesFirst(space, places) {
    /** @type {(place: Place) => boolean} */
    const labelWithSum = (place) =>
      this.labelPlace(space, place, place.rows) || this.labelPlace(space, place, place.rows.slice(0, 2));
    const pending = places.filter((place) => !(place.isChanged && labelWithSum(place)));
    for (const place of pending) this.labelPlace(space, place, place.rows.slice(0, 1));
    for (const place of pending) this.labelPlace(space, place, place.rows);
  }

  /**
   * Returns whether there was room. If not, the place keeps any label that it has.
   * @param {LabelSpace} space
   * @param {Place} place
   * @param {Row[]} rows
   */
  labelPlace(space, place, rows) {
    const boxes = LabelSpace.around(scaled(place.centre, this.scale), place.reach + 1, this.measure(rows));
    const box = this.choose(space, place, boxes) ?? (place.isCurrent ? space.force(boxes) : undefined);
    if (box) space.labels.set(place, { box, rows });
    return box !== undefined;
  }

  /**
   * @param {LabelSpace} space
   * @param {Line} part What is in view of the road.
   * @param {Road} road
   */
  labelRoad(space, part, road) {
    const rows = [{ className: "cost", text: road.cost }];
    const size = this.measure(rows);
    const ends = this.places[road.from].reach + this.places[road.to].reach;
    const arrowhead = road.isTwoWay ? 0 : ends;
    // A cost that hid the whole of its road would seem to belong to none.
    if (lengthOf(road.line) < ends + arrowhead + size.height + 12) return;
    const box = this.choose(space, road, LabelSpace.along(part, road.hasTwin ?? false, size));
    if (box) space.labels.set(road, { box, rows });
  }

  /**
   * @param {LabelSpace} space
   * @param {Place | Road} subject
   * @param {Slot[]} boxes
   * @returns {Slot | undefined}
   */
  choose(space, subject, boxes) {
    const index = space.choose(subject, boxes, this.homes.get(subject) ?? -1);
    if (index >= 0 && !this.homes.has(subject)) this.homes.set(subject, index);
    return boxes[index];
  }

  /** @param {Row} row */
  font(row) {
    const isNarrow = this.bounds.right - this.bounds.left < NARROW_MAP_PIXELS;
    const pixels = (isNarrow ? LABEL_PIXELS.narrow : LABEL_PIXELS.wide) + (row.className === "name" ? 1 : 0);
    return `${row.isBold ? 700 : 400} ${pixels}px ${LABEL_FONT}`;
  }

  /** @param {Row} row */
  measureRow(row) {
    this.ruler.font = this.font(row);
    const { width, fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = this.ruler.measureText(row.text);
    return { width, ascent, height: ascent + descent };
  }

  /**
   * @param {Row[]} rows
   * @returns {Size}
   */
  measure(rows) {
    const sizes = rows.map((row) => this.measureRow(row));
    return {
      width: 4 + Math.max(...sizes.map(({ width }) => width)),
      height: sizes.reduce((sum, { height }) => sum + height, 2),
    };
  }

  /**
   * @param {Place | Road} subject
   * @param {Label} label
   * @returns {Element}
   */
  write(subject, { box, rows }) {
    const isPlace = "centre" in subject;
    const transform = `translate(${box.left / this.scale} ${box.top / this.scale}) scale(${1 / this.scale})`;
    const element = shape("g", { class: "label", transform });
    const boxWidth = box.right - box.left;
    const wantedX = isPlace ? subject.centre.x * this.scale - box.left : boxWidth / 2;
    let top = 1;
    for (const row of rows) {
      const { width, ascent, height } = this.measureRow(row);
      // Each row stands as near its place as the box allows, so that a short name is not taken for a neighbour's.
      const x = Math.max(2 + width / 2, Math.min(boxWidth - 2 - width / 2, wantedX));
      const text = shape("text", { class: row.className, x, y: top + ascent }, row.text);
      text.style.font = this.font(row);
      element.append(text);
      top += height;
    }
    if (isPlace && box.hasLeader) element.append(this.leader(subject, box, rows));
    (isPlace ? subject.group : this.costs).append(element);
    return element;
  }

  /**
   * A line from a place's edge to the nearest point of its label, in pixels from the label's corner.
   * @param {Place} place
   * @param {Box} box
   * @param {Row[]} rows
   * @returns {Element}
   */
  leader(place, box, rows) {
    const at = scaled(place.centre, this.scale);
    const from = { x: at.x - box.left, y: at.y - box.top };
    const { width, height } = this.measure(rows);
    const to = { x: Math.max(1, Math.min(width - 1, from.x)), y: Math.max(3, Math.min(height - 3, from.y)) };
    const edge = along({ from, to }, Math.min(1, (place.reach - 2) / lengthOf({ from, to })));
    return shape("path", { class: "leader", d: `M${edge.x} ${edge.y} ${to.x} ${to.y}` });
  }

  /**
   * The place or road whose label is at a point.
   * @param {Point} point
   */
  subjectAt(point) {
    return [...this.labels].find(([, { box }]) => covers(box, point))?.[0];
  }
}

