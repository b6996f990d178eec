// Shows beside the pointer whatever contentAt(event) lists. After a tap it stays, until the next one or a scroll.

const tooltip = document.getElementById("tooltip");
const MOST_STATES_IN_TOOLTIP = 4;
const FINGER_PIXELS = 24;

// Asks again about what was last pointed at, since the search has moved on.
let refreshTooltip = null;

function hideTooltip() {
  tooltip.hidden = true;
  refreshTooltip = null;
}

addEventListener("pointerdown", hideTooltip, { capture: true });
addEventListener("pointercancel", hideTooltip);

function explainOnHover(target, contentAt) {
  const offset = 14;
  const fit = (pointer, size, room) =>
    Math.max(0, pointer + offset + size < room ? pointer + offset : pointer - offset - size);
  const show = (event) => {
    const content = contentAt(event);
    refreshTooltip = () => show(event);
    tooltip.replaceChildren(...content);
    tooltip.hidden = content.length === 0;
    tooltip.style.left = `${fit(event.clientX, tooltip.offsetWidth, innerWidth)}px`;
    tooltip.style.top = `${fit(event.clientY, tooltip.offsetHeight, innerHeight)}px`;
  };
  target.addEventListener("pointermove", show);
  target.addEventListener("pointerdown", show);
  target.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") hideTooltip();
  });
}

// Of the things whose centres are within reach of the pointer, the nearest.
function nearest(things, figure, event, reach = FINGER_PIXELS) {
  const toScreen = figure.getScreenCTM();
  let found;
  for (const thing of things) {
    const { x, y } = thing.centre.matrixTransform(toScreen);
    const distance = Math.hypot(x - event.clientX, y - event.clientY);
    if (distance < reach) [found, reach] = [thing, distance];
  }
  return found;
}

// The latest states queued at a tile or a place.
function spotCards(replay, spot, moment) {
  const entries = replay.entries.filter((entry) => entry.spot === spot && entry.queued <= moment.time);
  const cards = entries.slice(-MOST_STATES_IN_TOOLTIP).map((entry) => entryCard(entry, replay.describe(entry, moment)));
  const earlier = entries.length - cards.length;
  if (earlier > 0) cards.push(element("div", "", `and ${formatCount(earlier)} queued earlier`));
  return cards;
}

