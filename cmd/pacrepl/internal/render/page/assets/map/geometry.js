// @ts-check
// Points, lines and boxes on a plane whose y goes down.

/* exported boxAround, grown, overlaps, contains, covers, scaled, lengthOf, along, rightOf, clipLine, distanceToLine */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{from: Point, to: Point}} Line */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** @type {(centre: Point, size: Size) => Box} */
const boxAround = ({ x, y }, { width, height }) => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});

/** @type {(box: Box, margin: number) => Box} */
const grown = ({ left, top, right, bottom }, margin) => ({
  left: left - margin,
  top: top - margin,
  right: right + margin,
  bottom: bottom + margin,
});

/** @type {(a: Box, b: Box) => boolean} */
const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(outer: Box, inner: Box) => boolean} */
const contains = (outer, inner) =>
  outer.left <= inner.left && inner.right <= outer.right && outer.top <= inner.top && inner.bottom <= outer.bottom;

/** @type {(box: Box, point: Point) => boolean} */
const covers = (box, { x, y }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

/** @type {(point: Point, scale: number) => Point} */
const scaled = ({ x, y }, scale) => ({ x: x * scale, y: y * scale });

/** @type {(line: Line) => number} */
const lengthOf = ({ from, to }) => Math.hypot(to.x - from.x, to.y - from.y);

/**
 * The point at a share of the way along a line.
 * @type {(line: Line, share: number) => Point}
 */
const along = ({ from, to }, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });

/**
 * A point moved by a distance to the right of a line's direction.
 * @type {(line: Line, point: Point, distance: number) => Point}
 */
const rightOf = (line, { x, y }, distance) => {
  const share = distance / (lengthOf(line) || 1);
  return { x: x - (line.to.y - line.from.y) * share, y: y + (line.to.x - line.from.x) * share };
};

/**
 * The part of a line that lies in a box, if any does.
 * @type {(line: Line, box: Box) => Line | undefined}
 */
const clipLine = (line, box) => {
  const { from, to } = line;
  const tiny = 1e-9; // It spares a line along an axis a case of its own.
  const across = to.x - from.x || tiny;
  const down = to.y - from.y || tiny;
  const left = (box.left - from.x) / across;
  const right = (box.right - from.x) / across;
  const top = (box.top - from.y) / down;
  const bottom = (box.bottom - from.y) / down;
  const enter = Math.max(0, Math.min(left, right), Math.min(top, bottom));
  const leave = Math.min(1, Math.max(left, right), Math.max(top, bottom));
  return enter < leave ? { from: along(line, enter), to: along(line, leave) } : undefined;
};

/** @type {(point: Point, line: Line) => number} */
const distanceToLine = (point, line) => {
  const { from, to } = line;
  const projection = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  const share = Math.max(0, Math.min(1, projection / (lengthOf(line) ** 2 || 1)));
  return lengthOf({ from: point, to: along(line, share) });
};

