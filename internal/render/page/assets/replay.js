// Answers questions about one run at any time, which counts expansions. It reads what replay.go writes.

const FATES = ["waiting", "expanded", "replaced", "discarded"];

const readCost = (cost) => (cost === "inf" ? Infinity : cost);

function readEntry([parent, queued, left, fateCode, tile, costs, [state, action, board]], index) {
  const [g, h] = costs.map(readCost);
  const fate = FATES[fateCode];
  return { index, parent, queued, left: fate === "waiting" ? Infinity : left, fate, tile, g, h, f: g + h, state, action, board };
}

class Replay {
  constructor({ expanded, detailed, goal, grid, entries, tiles, curve }) {
    Object.assign(this, { expanded, detailed, goal, grid });
    this.entries = entries.map(readEntry);
    this.tiles = tiles.map(([index, firstVisit, visits, order, count]) => ({ index, firstVisit, visits, shades: { order, count } }));
    this.curve = curve.map(([time, f]) => ({ time, f: readCost(f) })).filter(({ f }) => f < Infinity);
    this.expansions = new Map(this.entries.filter(({ fate }) => fate === "expanded").map((entry) => [entry.left, entry]));

    // Hindsight gives the order of any algorithm's queue, with no need to know its rule.
    const turn = (entry) => (entry.fate === "expanded" ? entry.left : expanded + (entry.index === goal ? 1 : 2));
    this.inTurn = [...this.entries].sort((a, b) => turn(a) - turn(b) || a.f - b.f || a.index - b.index);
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

