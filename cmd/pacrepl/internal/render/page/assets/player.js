// Turns the buttons, the slider and the keys into calls of show(time). The end is one step after the last expansion.

const SPEEDS = [1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 1e6];
const LONGEST_SECONDS_AT_FIRST_SPEED = 20;

class Player {
  constructor(expansions, show) {
    const end = expansions + 1;
    Object.assign(this, { expansions, end, show, time: expansions, frame: null });
    for (const id of ["slider", "clock", "speed", "play"]) this[id] = document.getElementById(id);
    this.slider.max = end;
    this.speed.append(...SPEEDS.map((speed) => new Option(`${formatCount(speed)} / s`, speed)));
    this.speed.value = SPEEDS.find((speed) => speed * LONGEST_SECONDS_AT_FIRST_SPEED >= expansions) ?? SPEEDS.at(-1);
    // A clock that grew with its digits would move the slider under the pointer.
    this.clock.style.minWidth = `${this.clockText().length}ch`;
    this.listen();
    // An address that ends in #0 opens before the first expansion, with the answer hidden.
    this.seek(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : end);
  }

  listen() {
    const commands = {
      first: () => this.jump(0),
      back: (event) => this.jump(this.time - (event.shiftKey ? 10 : 1)),
      play: () => (this.frame === null ? this.start() : this.pause()),
      step: (event) => this.jump(this.time + (event.shiftKey ? 10 : 1)),
      last: () => this.jump(this.end),
    };
    for (const [id, command] of Object.entries(commands)) document.getElementById(id).addEventListener("click", command);
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));

    const faster = () => this.changeSpeed(1);
    const keys = {
      Home: commands.first, ArrowLeft: commands.back, " ": commands.play, ArrowRight: commands.step, End: commands.last,
      "+": faster, "=": faster, "-": () => this.changeSpeed(-1),
    };
    // Space presses a control only if it was reached by the keyboard, not if it was last clicked.
    let wasClicked = false;
    addEventListener("pointerdown", () => (wasClicked = true));
    addEventListener("keydown", (event) => {
      if (event.key === "Tab") wasClicked = false;
      const isSpace = event.key === " ";
      if (isSpace && wasClicked) document.activeElement.blur();
      const belongsToControl = document.activeElement.matches(isSpace ? "button, summary, select" : ".walk input");
      if (!keys[event.key] || belongsToControl || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key](event);
    });
  }

  changeSpeed(notches) {
    this.speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, this.speed.selectedIndex + notches));
  }

  clockText() {
    return this.time === this.end ? "end" : `${formatCount(this.time)} of ${formatCount(this.expansions)}`;
  }

  seek(time) {
    this.time = Math.max(0, Math.min(this.end, time));
    this.slider.value = this.time;
    this.clock.value = this.clockText();
    this.show(this.time);
  }

  jump(time) {
    this.pause();
    this.seek(time);
  }

  start() {
    if (this.time === this.end) this.seek(0);
    let exactTime = this.time;
    let before;
    const advance = (now) => {
      exactTime += ((now - (before ?? now)) / 1000) * this.speed.value;
      before = now;
      if (Math.floor(exactTime) > this.time) this.seek(Math.floor(exactTime));
      if (this.time === this.end) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
    this.play.textContent = "Pause";
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.play.textContent = "Play";
  }
}

