// Answers questions about one run at any time, which counts expansions. It reads what replay.go writes.

const FATES = ["waiting", "expanded", "replaced", "discarded"];

const readCost = (cost) => ({ inf: Infinity, "-inf": -Infinity })[cost] ?? cost;

// An entry's spot is its tile of a maze or its place on a map.
function readEntry([parent, queued, leftAt, fateCode, spot, costs, [state, action]], index) {
  const [g, h] = costs.map(readCost);
  const fate = FATES[fateCode];
  const left = fate === "waiting" ? Infinity : leftAt;
  return { index, parent, queued, left, fate, spot, g, h, f: h === null ? null : g + h, state, action };
}

function readTile([index, firstVisit, visits, order, count]) {
  return { index, firstVisit, visits, shades: { order, count } };
}

// What an entry is at a moment, as the class that draws it.
function standing(entry, { time, current }) {
  if (!entry || entry.queued > time) return "unborn";
  if (entry.left > time) return "waiting";
  if (entry.fate !== "expanded") return "dropped";
  return entry === current ? "expanded current" : "expanded";
}

class Replay {
  constructor({ expanded, detailed, goal, view, grid, walk, entries, order, tiles, curve }) {
    Object.assign(this, { expanded, detailed, goal, view, grid, walk });
    this.entries = entries.map(readEntry);
    this.inTurn = order.map((index) => this.entries[index]);
    this.tiles = tiles.map(readTile);
    this.curve = curve.map(([time, f]) => ({ time, f: readCost(f) })).filter(({ f }) => Number.isFinite(f));
    const taken = this.entries.filter(({ fate }) => fate === "expanded");
    this.expansions = new Map(taken.map((entry) => [entry.left, entry]));
  }

  // A run that has ended stays at its end while longer ones go on.
  momentAt(sliderTime) {
    const time = Math.min(sliderTime, this.expanded);
    const isDetailed = time <= this.detailed;
    return {
      time,
      isDetailed,
      isFinished: time === this.expanded,
      current: isDetailed ? this.expansions.get(time) : undefined,
      frontier: isDetailed ? this.inTurn.filter((entry) => entry.queued <= time && time < entry.left) : [],
    };
  }

  describe(entry, { time, isDetailed, isFinished }) {
    if (isFinished && entry.index === this.goal) return "the goal";
    if (entry.left <= time) return `${entry.fate} at ${formatCount(entry.left)}`;
    return `${isDetailed ? "on the frontier since" : "queued at"} ${formatCount(entry.queued)}`;
  }
}

