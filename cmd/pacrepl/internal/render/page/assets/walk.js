// Moves Pacman along the plan, and shows the marks of each state on the way.

const SLOWEST_STEP_MILLISECONDS = { maze: 160, map: 700 };
const LONGEST_WALK_MILLISECONDS = 30000;

class Walk {
  constructor(section, replay, endSearch, zoom) {
    Object.assign(this, { replay, endSearch, zoom, timer: null });
    this.button = section.querySelector(".walk button");
    this.slider = section.querySelector(".walk input");
    this.counter = section.querySelector(".walk output");
    this.marks = section.querySelectorAll(".stage .marks");
    this.walker = section.querySelector(".stage .pacman").parentNode;
    this.size = this.walker.transform.baseVal.consolidate().matrix.a;
    this.end = replay.walk.length - 1;
    this.slider.max = this.end;
    this.button.addEventListener("click", () => (this.timer === null ? this.start() : this.pause()));
    this.slider.addEventListener("input", () => {
      const step = this.slider.valueAsNumber;
      this.endSearch();
      this.pause();
      this.walkTo(step);
    });
    addEventListener("keydown", (event) => this.stopOnSpace(event), { capture: true });
    this.seek(0);
  }

  // The player must not see the key, or it would start the search again.
  stopOnSpace(event) {
    if (event.key !== " " || this.timer === null) return;
    event.stopPropagation();
    event.preventDefault();
    this.pause();
  }

  // There is no plan to walk until the search has ended.
  draw({ isFinished }) {
    if (isFinished) return;
    this.pause();
    this.seek(0);
  }

  seek(step) {
    const [x, y] = this.replay.walk[step];
    const [fromX, fromY] = this.replay.walk[Math.max(step - 1, 0)];
    const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
    this.step = step;
    this.slider.value = step;
    this.counter.value = `step ${formatCount(step)} of ${formatCount(this.end)}`;
    this.walker.setAttribute("transform", `translate(${x} ${y}) scale(${this.size}) rotate(${degrees})`);
    for (const { classList, dataset } of this.marks) {
      classList.toggle("absent", step < Number(dataset.from) || step >= Number(dataset.until));
    }
  }

  walkTo(step) {
    this.seek(step);
    this.zoom.follow(this.walker);
  }

  start() {
    this.endSearch();
    this.walkTo(this.step === this.end ? 0 : this.step);
    const interval = Math.min(SLOWEST_STEP_MILLISECONDS[this.replay.view], LONGEST_WALK_MILLISECONDS / this.end);
    this.timer = setInterval(() => {
      this.walkTo(this.step + 1);
      if (this.step === this.end) this.pause();
    }, interval);
    this.button.textContent = "Stop";
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.button.textContent = "Walk the plan";
  }
}

