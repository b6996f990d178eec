// Answers questions about one run at any time, which counts expansions. It reads what replay.go writes.
// One step after its last expansion, a run ends and shows its answer.

const FATES = ["waiting", "expanded", "replaced", "discarded"];

const readCost = (cost) => ({ inf: Infinity, "-inf": -Infinity })[cost] ?? cost;

// An entry's spot is its tile of a maze or its place on a map. Its previous is the state's entry before it, or -1.
function readEntry([parent, queued, leftAt, fateCode, spot, costs, [state, action], previous, side], index) {
  const [g, h] = costs.map(readCost);
  const fate = FATES[fateCode];
  const left = fate === "waiting" ? Infinity : leftAt;
  const f = h === null ? null : g + h;
  return { index, parent, queued, left, fate, spot, g, h, f, state, action, previous, isBackward: side === 1 };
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
  constructor({ expanded, detailed, goal, view, grid, map, walk, entries, order, isOrdered, tiles, curve }) {
    Object.assign(this, { expanded, detailed, goal, view, grid, map, walk, isOrdered });
    this.entries = entries.map(readEntry);
    for (const entry of this.entries) {
      const previous = this.entries[entry.previous];
      entry.isRepeat = previous !== undefined && (previous.fate === "expanded" || previous.isRepeat);
    }
    this.hasBackward = this.entries.some(({ isBackward }) => isBackward);
    this.inTurn = order.map((index) => this.entries[index]);
    this.tiles = tiles.map(readTile);
    this.curve = curve.map(([time, f]) => ({ time, f: readCost(f) })).filter(({ f }) => Number.isFinite(f));
    const taken = this.entries.filter(({ fate }) => fate === "expanded");
    this.expansions = new Map(taken.map((entry) => [entry.left, entry]));
  }

  // A run that has ended stays at its end while longer ones go on. A moment's focus is the entry to keep in view.
  momentAt(sliderTime) {
    const time = Math.min(sliderTime, this.expanded);
    const isDetailed = time <= this.detailed;
    const isFinished = sliderTime > this.expanded;
    const current = isDetailed && !isFinished ? this.expansions.get(time) : undefined;
    const start = time === 0 ? this.entries[0] : undefined;
    return {
      time,
      isDetailed,
      isFinished,
      current,
      focus: isFinished ? this.entries[this.goal] : (current ?? start),
      frontier: isDetailed ? this.inTurn.filter((entry) => entry.queued <= time && time < entry.left) : [],
    };
  }

  // The entry whose place on the frontier an entry took, if there is one.
  replacedBy(entry) {
    const previous = this.entries[entry.previous];
    return previous?.fate === "replaced" && previous.left === entry.queued ? previous : undefined;
  }

  describe(entry, { time, isDetailed, isFinished }) {
    if (isFinished && entry.index === this.goal) return "the goal";
    if (entry.left <= time) return `${entry.fate} at ${formatCount(entry.left)}`;
    return `${isDetailed ? "on the frontier since" : "queued at"} ${formatCount(entry.queued)}`;
  }
}

