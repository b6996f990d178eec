// Shows one step close up: the state just expanded, the successors it queued, and what else left the frontier.

const MOST_SUCCESSORS = 8;

class ExpansionView {
  constructor(section, replay) {
    this.replay = replay;
    this.cards = section.querySelector(".expansion");
  }

  draw(moment) {
    const { current, time, isDetailed, isFinished, focus } = moment;
    if (isFinished && focus) this.cards.replaceChildren(entryCard(focus, "the goal: the search ends"));
    else if (isFinished) this.cards.replaceChildren("The search has ended.");
    else if (current) this.cards.replaceChildren(...this.expansionCards(current, time));
    else this.cards.replaceChildren(isDetailed ? "Nothing yet." : "Left out.");
  }

  expansionCards(current, time) {
    const { replay } = this;
    const queued = replay.entries.filter(({ parent, queued }) => parent === current.index && queued === time);
    // Replacements come first, so that they are neither cut off nor scrolled out of view.
    const successors = queued.toSorted((a, b) => !replay.replacedBy(a) - !replay.replacedBy(b));
    const replaced = new Set(successors.map((entry) => replay.replacedBy(entry)));
    const dropped = replay.entries.filter(
      (entry) => entry.left === time && entry.queued < time && entry.fate !== "expanded" && !replaced.has(entry),
    );
    const cards = [
      ...successors.slice(0, MOST_SUCCESSORS).map((entry) => this.successorCard(entry, time)),
      ...dropped.slice(0, MOST_SUCCESSORS).map((entry) => this.droppedCard(entry)),
    ];
    const more = successors.length + dropped.length - cards.length;
    const caption = `expansion ${formatCount(time)}${current.isRepeat ? ", again" : ""}`;
    return [entryCard(current, caption), ...cards, more > 0 ? `and ${formatCount(more)} more` : ""];
  }

  successorCard(entry, time) {
    const card = entryCard(entry, `→ ${entry.action}${entry.left === time ? `, ${entry.fate}` : ""}`);
    const replaced = this.replay.replacedBy(entry);
    if (replaced) card.append(element("div", "replacement", `replaces ${formatCosts(replaced)}`));
    return card;
  }

  droppedCard(entry) {
    const card = entryCard(entry, `off the frontier: ${entry.fate}`);
    card.classList.add("departed");
    return card;
  }
}

