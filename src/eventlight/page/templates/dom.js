// Making elements. Users' text enters the page as text nodes, never as markup.

const $ = id => document.getElementById(id);
const every = selector => document.querySelectorAll(selector);
const isGiven = value => value != null && value !== false;

function make(tag, attributes, ...children) {
  const drawn = tag === "svg" || tag === "path";
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (isGiven(value)) element.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (isGiven(child)) element.append(child);
  return element;
}

function fill(id, ...children) {
  $(id).replaceChildren();
  for (const child of children.flat(Infinity)) if (isGiven(child)) $(id).append(child);
}

const classes = flags => Object.keys(flags).filter(name => flags[name]).join(" ");
const quiet = (...children) => make("span", { class: "quiet" }, children);
const hint = text => make("p", { class: "quiet hint" }, text);
const number = count => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const dotted = (...parts) => parts.filter(Boolean).join(" · ");

// Centres an element in its panel unless it is in sight. Unlike scrollIntoView, this never moves a notebook around the page.
function reveal(element, panel) {
  if (!element) return;
  const own = element.getBoundingClientRect(), frame = panel.getBoundingClientRect();
  if (own.top < frame.top + own.height || own.bottom > frame.bottom) panel.scrollTop += own.top - frame.top - Math.max(frame.height - own.height, 0) / 2;
}
