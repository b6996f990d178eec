// Enlarges a figure inside its stage, which then scrolls, or pans by dragging.

const MOST_ZOOM = 64;
const SMALLEST_TEXT_SCALE = 0.7;
const SMALLEST_MARK_PIXELS = 18;

class Zoom {
  constructor(section, replay) {
    this.replay = replay;
    this.stage = section.querySelector(".stage");
    this.figure = this.stage.querySelector("svg");
    this.level = 1;
    this.leastLevel = 1;
    section.querySelector(".zoom-in").addEventListener("click", () => this.zoomTo(this.level * 2));
    section.querySelector(".zoom-out").addEventListener("click", () => this.zoomTo(this.level / 2));
    this.stage.addEventListener("dblclick", (event) => this.zoomTo(this.level * 2, event));
    this.stage.addEventListener("wheel", (event) => this.pinch(event));
    this.stage.addEventListener("pointermove", (event) => this.drag(event));
    new ResizeObserver(() => this.resize()).observe(section);
    addEventListener("resize", () => this.resize());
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

  // What is under the pointer, or else in the middle, stays where it is.
  zoomTo(level, pointer) {
    const frame = this.stage.getBoundingClientRect();
    const x = pointer?.clientX ?? frame.x + frame.width / 2;
    const y = pointer?.clientY ?? frame.y + frame.height / 2;
    const pivot = new DOMPoint(x, y).matrixTransform(this.figure.getScreenCTM().inverse());
    this.level = Math.max(this.leastLevel, Math.min(MOST_ZOOM, level));
    this.resize();
    const moved = pivot.matrixTransform(this.figure.getScreenCTM());
    this.stage.scrollBy(moved.x - x, moved.y - y);
  }

  resize() {
    const { stage, figure, level } = this;
    const { view, grid } = this.replay;
    const { width, height } = figure.viewBox.baseVal;
    const room = view === "maze" ? Math.max(360, innerHeight - 250) : Infinity;
    // Where boards would become too small to read, the stage scrolls instead.
    const smallest = view === "cards" ? SMALLEST_TEXT_SCALE : 0;
    const whole = Math.min(1, stage.offsetWidth / width, room / height);
    const fit = Math.max(smallest, whole);
    this.leastLevel = whole / fit;
    // A tree of dots is crowded only from side to side, so it grows only that way.
    const across = fit * level;
    const down = view === "dots" ? 1 : across;
    stage.style.height = `${Math.ceil(height * (view === "dots" ? 1 : fit))}px`;
    stage.classList.toggle("zoomed", level > this.leastLevel);
    figure.style.width = `${width * across}px`;
    figure.style.height = `${height * down}px`;
    stage.style.setProperty("--narrow", 1 / across);
    if (grid) {
      const tilePixels = (width * across) / grid.columns;
      const markTiles = Math.max(1, Math.min(grid.markSize * 2, SMALLEST_MARK_PIXELS / tilePixels));
      stage.style.setProperty("--mark", markTiles / grid.markSize);
      stage.style.setProperty("--mark-tiles", markTiles);
    }
  }
}

