// Makes elements and formats numbers. Text only ever enters the page as text nodes.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const formatCount = (count) => count.toLocaleString("en-US");

// Enough digits to tell apart the costs on this page.
const DIGITS = Number(document.body.dataset.digits);

function formatCost(cost) {
  if (cost === null) return "-";
  if (cost === Infinity) return "∞";
  return String(Number.isInteger(cost) ? cost : Number(cost.toPrecision(DIGITS)));
}

function formatCosts(entry) {
  const [g, h, f] = [entry.g, entry.h, entry.f].map(formatCost);
  if (entry.isBackward) return `${g} to the goal`;
  return entry.h === null ? `g ${g}` : `g ${g} · h ${h} · f ${f}`;
}

function entryCard(entry, caption) {
  const className = entry.isBackward ? "entry backward" : "entry";
  return element("div", className, caption, element("pre", "", entry.state), element("b", "", formatCosts(entry)));
}

function setClass(target, className) {
  if (target.getAttribute("class") !== className) target.setAttribute("class", className);
}

const centreOf = (circle) => new DOMPoint(circle.cx.baseVal.value, circle.cy.baseVal.value);

