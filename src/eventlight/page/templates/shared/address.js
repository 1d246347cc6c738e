// What the reader has chosen lives in the address, so that reloading, going back and sending a link all restore it.
// Each page defines DEFAULTS, NO_FILTERS, STEPS, `ownChoices`, `settled` and `draw`.

const state = {};
const SHARED_FILTERS = { q: "", least: 0, hidden: [], period: null };

function addressOf(changes = {}) {
  const { hidden, ...others } = { ...state, ...changes }, query = new URLSearchParams();
  for (const [name, value] of Object.entries(others)) {
    if (value === DEFAULTS[name]) continue;
    // Only the document has a default that is not empty.
    if (value === null) query.set("view", "overview");
    else query.set(name, value);
  }
  if (hidden.length <= TYPES.length / 2) for (const type of hidden) query.append("hide", type);
  else for (const type of hidden.length < TYPES.length ? TYPES.filter(each => !hidden.includes(each)) : [""]) query.append("only", type);
  return `#${query}`;
}

// An address may be old or mistyped. Whatever in it does not fit this page takes its default.
function followAddress() {
  const query = new URLSearchParams(location.hash.slice(1)), period = query.get("period")?.split(",");
  const oneOf = (name, choices) => (choices.includes(query.get(name)) ? query.get(name) : DEFAULTS[name]);
  const whole = name => (/^\d{1,12}$/.test(query.get(name)) ? Number(query.get(name)) : DEFAULTS[name]);
  tell();
  Object.assign(state, DEFAULTS, {
    q: query.get("q") ?? "",
    least: Math.round(Math.min(Math.max(Number(query.get("least")) || 0, 0), 1) * 20) / 20,
    hidden: TYPES.filter(type => (query.has("only") ? !query.getAll("only").includes(type) : query.getAll("hide").includes(type))),
    period: period?.length === 2 && period.every(isDay) && period[0] <= period[1] ? period : null,
  }, ownChoices(query, oneOf, whole));
  draw();
}

// A change to one of STEPS is undone by Back. Other changes amend the current step.
function change(changes) {
  const isStep = STEPS.some(name => name in changes && String(changes[name]) !== String(state[name]));
  Object.assign(state, changes);
  Object.assign(state, settled(changes));
  tell();
  draw();
  keepAddress(isStep);
}

// A notebook's frame has no address of its own.
function keepAddress(isStep) {
  if (location.protocol !== "about:") history[isStep ? "pushState" : "replaceState"](null, "", addressOf());
}

// A real link, so that it can be copied or opened in a new tab.
function linkTo(changes, attributes, ...children) {
  return leadTo(make("a", { href: addressOf(changes), ...attributes }, children), changes);
}

function leadTo(link, changes) {
  link.onpointerenter = link.onfocus = () => link.setAttribute("href", addressOf(changes));
  link.onclick = click => {
    if (location.protocol !== "about:" && (click.ctrlKey || click.metaKey || click.shiftKey)) return;
    click.preventDefault();
    showSidebar(false);
    change(changes);
  };
  return link;
}
