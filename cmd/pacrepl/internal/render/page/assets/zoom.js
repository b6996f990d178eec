// Fits a figure to the window, and enlarges it inside its stage, which then scrolls, pans by dragging, and follows
// the search or the walk. The stage gets a "viewchange" event whenever it shows another part of the figure.

const MOST_ZOOM = 64;
// The towns of one map may lie a street or a country apart.
const MOST_MAP_ZOOM = 1024;
const LARGEST_MAP_SCALE = 1.5;
const LEAST_MAP_HEIGHT = 280;
const SMALLEST_TEXT_SCALE = 0.78;
const SMALLEST_MARK_PIXELS = 18;

class Zoom {
  constructor(section, replay) {
    this.replay = replay;
    this.stage = section.querySelector(".stage");
    this.tools = [...section.querySelectorAll(".tools")];
    this.figure = this.stage.querySelector("svg");
    this.level = 1;
    this.leastLevel = 1;
    section.querySelector(".zoom-in").addEventListener("click", () => this.zoomTo(this.level * 2));
    section.querySelector(".zoom-out").addEventListener("click", () => this.zoomTo(this.level / 2));
    this.stage.addEventListener("dblclick", (event) => this.zoomTo(this.level * 2, event));
    this.stage.addEventListener("wheel", (event) => this.pinch(event));
    this.stage.addEventListener("pointermove", (event) => this.drag(event));
    this.stage.addEventListener("scroll", () => this.announce());
    new ResizeObserver(() => this.refit()).observe(section);
    addEventListener("resize", () => this.refit());
    this.resize();
    this.announce();
  }

  announce() {
    this.stage.dispatchEvent(new Event("viewchange"));
  }

  // A touchpad's pinch comes as a wheel with Ctrl.
  pinch(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.zoomTo(this.level * (event.deltaY < 0 ? 1.25 : 0.8), event);
  }

  drag(event) {
    if (event.pointerType === "mouse" && event.buttons === 1) this.stage.scrollBy(-event.movementX, -event.movementY);
  }

  // The other views have drawn the moment by now.
  draw({ focus, time }) {
    const selectors = {
      maze: time === 0 ? ".pacman" : ".current-mark[d^=M]",
      map: `[data-place="${focus?.spot}"] > circle.body`,
    };
    const selector = selectors[this.replay.view] ?? `g[data-entry="${focus?.index}"] .body`;
    this.follow(this.figure.querySelector(selector));
  }

  // Once a part of the figure nears an edge of the stage, it is brought to the middle.
  follow(part) {
    const { stage } = this;
    this.followed = part;
    if (!part || !stage.classList.contains("zoomed")) return;
    const { x, y } = this.offsetFromMiddle(part);
    const [left, top] = [stage.scrollLeft, stage.scrollTop];
    stage.scrollBy(Math.abs(x) > stage.clientWidth / 4 ? x : 0, Math.abs(y) > stage.clientHeight / 4 ? y : 0);
    if (left !== stage.scrollLeft || top !== stage.scrollTop) this.announce();
  }

  offsetFromMiddle(part) {
    const frame = this.stage.getBoundingClientRect();
    const box = part.getBoundingClientRect();
    return {
      x: box.x + box.width / 2 - frame.x - this.stage.clientWidth / 2,
      y: box.y + box.height / 2 - frame.y - this.stage.clientHeight / 2,
    };
  }

  // It is false once the reader has panned away.
  isFollowedInView() {
    if (!this.followed) return false;
    const { x, y } = this.offsetFromMiddle(this.followed);
    return Math.abs(x) <= this.stage.clientWidth / 2 && Math.abs(y) <= this.stage.clientHeight / 2;
  }

  // What is under the pointer stays where it is. With no pointer, what is followed stays in view, or else the middle.
  zoomTo(level, pointer) {
    const keepsFollowing = !pointer && this.isFollowedInView();
    const frame = this.stage.getBoundingClientRect();
    const x = pointer?.clientX ?? frame.x + frame.width / 2;
    const y = pointer?.clientY ?? frame.y + frame.height / 2;
    const pivot = new DOMPoint(x, y).matrixTransform(this.figure.getScreenCTM().inverse());
    const most = this.replay.view === "map" ? MOST_MAP_ZOOM : MOST_ZOOM;
    this.level = Math.max(this.leastLevel, Math.min(most, level));
    this.resize();
    const moved = pivot.matrixTransform(this.figure.getScreenCTM());
    this.stage.scrollBy(moved.x - x, moved.y - y);
    if (keepsFollowing) this.follow(this.followed);
    this.announce();
  }

  refit() {
    const keepsFollowing = this.isFollowedInView();
    this.resize();
    if (keepsFollowing) this.follow(this.followed);
    this.announce();
  }

  // The height that a figure may take. It shares the window with the controls above it and the tools below it.
  room() {
    const toolsHeight = this.tools.reduce((sum, row) => sum + row.offsetHeight + 6, 6);
    const most = Math.max(80, innerHeight - document.querySelector("nav").offsetHeight - toolsHeight);
    if (this.replay.view === "cards" || this.replay.view === "dots") return most;
    // If the headings leave enough, a maze or a map is seen whole without scrolling the page.
    const firstTop = document.querySelector(".stage:has(svg)").getBoundingClientRect().top + scrollY;
    const unscrolled = Math.floor(innerHeight - firstTop - toolsHeight);
    const isEnough = unscrolled >= Math.min(LEAST_MAP_HEIGHT, 0.65 * most);
    return Math.min(most, isEnough ? unscrolled : Math.max(360, innerHeight - 250));
  }

  resize() {
    const { stage, figure } = this;
    const { view, grid } = this.replay;
    const { width, height } = figure.viewBox.baseVal;
    const room = this.room();
    const largest = view === "map" ? LARGEST_MAP_SCALE : 1;
    const whole = Math.min(largest, stage.offsetWidth / width, view === "dots" ? 1 : room / height);
    // Where boards would become too small to read, the stage scrolls instead.
    const fit = Math.max(view === "cards" ? SMALLEST_TEXT_SCALE : 0, whole);
    this.leastLevel = whole / fit;
    this.level = Math.max(this.level, this.leastLevel);
    // A tree of dots is crowded only from side to side, so it grows only that way.
    const across = fit * this.level;
    const down = view === "dots" ? Math.min(1, room / height) : across;
    const wanted = Math.max(height * (view === "dots" ? down : fit), view === "map" ? LEAST_MAP_HEIGHT : 0);
    stage.style.height = `${Math.min(room, Math.ceil(wanted))}px`;
    stage.classList.toggle("zoomed", this.level > this.leastLevel);
    figure.style.width = `${width * across}px`;
    figure.style.height = `${height * down}px`;
    stage.style.setProperty("--narrow", 1 / across);
    stage.style.setProperty("--flat", 1 / down);
    if (grid) {
      const tilePixels = (width * across) / grid.columns;
      const markTiles = Math.max(1, Math.min(grid.markSize * 2, SMALLEST_MARK_PIXELS / tilePixels));
      stage.style.setProperty("--mark", markTiles / grid.markSize);
      stage.style.setProperty("--mark-tiles", markTiles);
    }
  }
}

