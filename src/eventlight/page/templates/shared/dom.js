// Making elements, and small helpers. Users' text enters the page as text nodes, never as markup.

const $ = id => document.getElementById(id);
const every = selector => document.querySelectorAll(selector);
const isGiven = value => value != null && value !== false;
const COLLATOR = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    (groups.get(name) ?? groups.set(name, []).get(name)).push(item);
  }
  return groups;
}

const bestOf = (items, worth) => items.reduce((best, item) => (worth(item) > worth(best) ? item : best), items[0]);
const sumOf = (items, worth) => items.reduce((sum, item) => sum + worth(item), 0);

// An attribute that is a function, such as `onclick`, becomes a handler.
function make(tag, attributes, ...children) {
  const drawn = tag === "svg" || tag === "path";
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (isGiven(value)) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (isGiven(child)) element.append(child);
  return element;
}

// If the keyboard was in what is replaced, it goes to the element with the same `data-key`, or stays as near as it can.
function fill(id, ...children) {
  const home = $(id), focused = document.activeElement, hadFocus = focused !== home && home.contains(focused);
  home.replaceChildren();
  for (const child of children.flat(Infinity)) if (isGiven(child)) home.append(child);
  if (!hadFocus) return;
  const same = home.querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`);
  (same ?? home.querySelector("a, button") ?? home.closest("[tabindex]"))?.focus({ preventScroll: true });
}

const classes = flags => Object.keys(flags).filter(name => flags[name]).join(" ");
const quiet = (...children) => make("span", { class: "quiet" }, children);
const hint = (...children) => make("p", { class: "quiet hint" }, children);
const tag = name => make("span", { class: `tag ${name}` }, name);
const number = count => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const dotted = (...parts) => parts.filter(Boolean).join(" · ");
const oneLine = text => text.replace(/\s+/g, " ").trim();

function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most).join("").replace(/\s+\S{0,15}$/, "")}…` : text;
}

// What is more likely wrong than right is left out or marked, wherever it would read as a fact.
const WEAK_SCORE = 0.5;
const isWeak = item => (item.score ?? 1) < WEAK_SCORE;
const scoreOf = item => item.score != null && [
  isWeak(item) && tag("doubtful"), make("span", { class: "quiet score", title: "Score" }, item.score.toFixed(2)),
];

// Any run of blank lines takes the room of one.
const withGaps = text => text.split(/(\n\s*\n)/).map((piece, place) => (place % 2 ? make("span", { class: "gap" }, piece) : piece));

// Cuts a text at the ends of every item's `span`, so that spans may overlap. Each piece has the items that lie `over` it.
function piecesOf(length, items) {
  const starting = groupBy(items, each => each.span[0]);
  const cuts = [...new Set([0, length, ...items.flatMap(each => each.span)])].sort((a, b) => a - b);
  let over = [];
  return cuts.slice(1).map((end, place) => {
    const start = cuts[place];
    over = [...over, ...(starting.get(start) ?? [])].filter(each => each.span[1] > start);
    return { start, end, over };
  });
}

// Offsets count code points, and a JavaScript string counts UTF-16 units. This gives a function from the one to the other.
function unitsIn(text) {
  if (!/[\ud800-\udbff]/.test(text)) return offset => offset;
  const units = [0];
  for (const letter of text) units.push(units.at(-1) + letter.length);
  return offset => units[offset];
}

// Centres an element in its panel unless it is in sight. Unlike scrollIntoView, this never moves a notebook around the page.
function reveal(element, panel) {
  if (!element) return;
  const own = element.getBoundingClientRect(), frame = panel.getBoundingClientRect();
  if (own.top < frame.top + own.height || own.bottom > frame.bottom) panel.scrollTop += own.top - frame.top - Math.max(frame.height - own.height, 0) / 2;
}
