// Plots f against expansions. All runs get the same axes, so that they can be compared.
// It shows and labels only the f that the search has come to, since the last is the answer.

function chartAxes(replays) {
  const costs = replays.flatMap(({ curve }) => curve.map(({ f }) => f));
  return {
    end: Math.max(...replays.map(({ expanded }) => expanded)),
    lowest: costs.length ? Math.min(...costs) : 0,
    highest: Math.max(0, ...costs),
    longestLabel: Math.max(0, ...costs.map((f) => formatCost(f).length)),
  };
}

class ChartView {
  constructor(section, replay, axes) {
    Object.assign(this, { replay, axes, chart: section.querySelector(".chart") });
    new ResizeObserver(() => this.draw(this.moment)).observe(this.chart);
    explainOnHover(this.chart, (event) => {
      const x = event.clientX - this.chart.getBoundingClientRect().left;
      const point = replay.curve.find(({ time }) => time <= this.moment.time && this.xOf(time) >= x);
      return point ? [`f = ${formatCost(point.f)} at expansion ${formatCount(point.time)}`] : [];
    });
  }

  draw(moment) {
    this.moment = moment;
    const { end, lowest, highest } = this.axes;
    const left = 14 + 9 * this.axes.longestLabel;
    const [right, top, bottom] = [this.chart.clientWidth - 4, 8, this.chart.clientHeight - 20];
    this.xOf = (time) => left + ((right - left) * time) / Math.max(end, 1);
    const yOf = (f) => bottom - (bottom - top) * (highest > lowest ? (f - lowest) / (highest - lowest) : 0.5);
    const line = (className, points) =>
      shape("polyline", { class: className, points: points.map(({ time, f }) => `${this.xOf(time)},${yOf(f)}`).join(" ") });
    const label = (x, y, anchor, text) => shape("text", { x, y, "text-anchor": anchor }, text);
    const past = this.replay.curve.filter(({ time }) => time <= moment.time);
    const costs = past.map(({ f }) => f);
    const [least, most] = [Math.min(...costs), Math.max(...costs)];
    const labelled = yOf(least) - yOf(most) > 14 ? [least, most] : [most].filter(Number.isFinite);
    this.chart.replaceChildren(
      shape("path", { class: "axis", d: `M${left} ${top}V${bottom}H${right}` }),
      ...labelled.map((f) => label(left - 6, yOf(f) + 4, "end", formatCost(f))),
      label(left, bottom + 17, "start", "0"),
      label(right, bottom + 17, "end", formatCount(end)),
      line("curve", past),
      shape("path", { class: "cursor", d: `M${this.xOf(moment.time)} ${top}V${bottom}` }),
    );
  }
}

