// @ts-check
// Finds room for labels, one after another, so that none hides a place or an earlier label.

/* global along, boxAround, clipLine, contains, grown, lengthOf, overlaps, rightOf */
/* exported LabelSpace */

// The sides of a place, best first.
const LABEL_SIDES = [
  [0, -1], [0, 1], [1, 0], [-1, 0],
  [0.5, -1], [-0.5, -1], [0.5, 1], [-0.5, 1], [1, -0.6], [-1, -0.6], [1, 0.6], [-1, 0.6],
  [0.9, -0.9], [-0.9, -0.9], [0.9, 0.9], [-0.9, 0.9],
];
const SHARES_OF_ROAD = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74];
// A label this near another place may be read as that one's, so it must stand at the end of a leader line.
const NEAR_PIXELS = 7;
const LEADER_PIXELS = 11;

/** @typedef {Box & {hasLeader?: boolean}} Slot Where a label may stand. */

class LabelSpace {
  /**
   * @param {Box} bounds
   * @param {Map<Place, Box>} symbols What no label may hide.
   * @param {Line[]} lines What labels should hide little of.
   */
  constructor(bounds, symbols, lines) {
    this.bounds = bounds;
    this.symbols = symbols;
    this.lines = lines;
    /** @type {Map<Place | Road, Label>} */
    this.labels = new Map();
  }

  /**
   * The slots around a point: at a gap from it, and then further out, with a leader.
   * @param {Point} at
   * @param {number} gap
   * @param {Size} size
   * @returns {Slot[]}
   */
  static around(at, gap, size) {
    return [false, true].flatMap((hasLeader) => {
      const distance = gap + (hasLeader ? LEADER_PIXELS : 0);
      const radii = { x: distance + size.width / 2, y: distance + size.height / 2 };
      const centres = LABEL_SIDES.map(([across, down]) => ({ x: at.x + across * radii.x, y: at.y + down * radii.y }));
      return centres.map((centre) => ({ ...boxAround(centre, size), hasLeader }));
    });
  }

  /**
   * The slots on a line or, if the label keepsRight, beside it.
   * @param {Line} line
   * @param {boolean} keepsRight
   * @param {Size} size
   */
  static along(line, keepsRight, size) {
    const right = rightOf(line, { x: 0, y: 0 }, 1);
    const clearance = 2 + (Math.abs(right.x) * size.width + Math.abs(right.y) * size.height) / 2;
    const centres = SHARES_OF_ROAD.map((share) => rightOf(line, along(line, share), keepsRight ? clearance : 0));
    return centres.map((centre) => boxAround(centre, size));
  }

  /**
   * Whether a subject's label may move to a slot.
   * @param {Place | Road} subject
   * @param {Slot} slot
   */
  isFree(subject, slot) {
    if (!contains(this.bounds, slot)) return false;
    const surroundings = slot.hasLeader === false ? grown(slot, NEAR_PIXELS) : slot;
    for (const [place, symbol] of this.symbols) {
      if (overlaps(place === subject ? slot : surroundings, symbol)) return false;
    }
    for (const [other, label] of this.labels) {
      if (other !== subject && overlaps(slot, label.box)) return false;
    }
    return true;
  }

  /**
   * How many pixels of lines a box hides.
   * @param {Box} box
   */
  harm(box) {
    let harm = 0;
    for (const line of this.lines) {
      const part = clipLine(line, box);
      if (part) harm += lengthOf(part);
    }
    return harm;
  }

  /**
   * The index of the preferred box if it is free, or else of the free one that does least harm, or else -1.
   * @param {Place | Road} subject
   * @param {Slot[]} boxes The best first.
   * @param {number} preferred An index, or -1.
   */
  choose(subject, boxes, preferred) {
    if (preferred >= 0 && this.isFree(subject, boxes[preferred])) return preferred;
    const harms = boxes.map((box, index) => (this.isFree(subject, box) ? this.harm(box) + 2 * index : Infinity));
    const least = Math.min(...harms);
    return least === Infinity ? -1 : harms.indexOf(least);
  }

  /**
   * For a label that must be shown though no box is free: the one that hides least, moved within bounds.
   * @param {Slot[]} boxes
   * @returns {Slot}
   */
  force(boxes) {
    const { bounds } = this;
    const moved = boxes.map(({ left, top, right, bottom }) => {
      const across = Math.max(bounds.left - left, Math.min(0, bounds.right - right));
      const down = Math.max(bounds.top - top, Math.min(0, bounds.bottom - bottom));
      return { left: left + across, top: top + down, right: right + across, bottom: bottom + down, hasLeader: true };
    });
    const counts = moved.map((box) => [...this.symbols.values()].filter((symbol) => overlaps(box, symbol)).length);
    return moved[counts.indexOf(Math.min(...counts))];
  }
}

