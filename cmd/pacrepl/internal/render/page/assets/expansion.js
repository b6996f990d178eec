// Shows one step close up: the state just expanded, and the successors it queued.

const MOST_SUCCESSORS = 8;

class ExpansionView {
  constructor(section, replay) {
    this.replay = replay;
    this.cards = section.querySelector(".expansion");
  }

  draw({ current, time, isDetailed }) {
    if (!current) {
      this.cards.replaceChildren(isDetailed ? "Nothing yet." : "Left out.");
      return;
    }
    const successors = this.replay.entries.filter(({ parent, queued }) => parent === current.index && queued === time);
    const caption = ({ action, fate, left }) => `→ ${action}${left === time ? `, ${fate}` : ""}`;
    this.cards.replaceChildren(
      entryCard(current, `expansion ${formatCount(time)}`),
      ...successors.slice(0, MOST_SUCCESSORS).map((entry) => entryCard(entry, caption(entry))),
      successors.length > MOST_SUCCESSORS ? `and ${formatCount(successors.length - MOST_SUCCESSORS)} more` : "",
    );
  }
}

