// What the reader has chosen. It lives in the address, so that reloading, going back and sending a link all restore it.

const DEFAULTS = {
  // A page of one document opens on it.
  doc: DOCUMENTS.length === 1 ? DOCUMENTS[0].key : null,
  event: null, error: null, q: "", least: 0, side: "predicted", hidden: [], period: null, listing: "input", sort: "main",
};
const NO_FILTERS = { q: "", least: 0, hidden: [], period: null };
const state = { ...DEFAULTS };

function addressOf(changes = {}) {
  const { doc, hidden, ...others } = { ...state, ...changes }, query = new URLSearchParams();
  if (doc !== null) query.set("doc", doc);
  else if (DEFAULTS.doc !== null) query.set("view", "overview");
  for (const [name, value] of Object.entries(others)) if (value !== DEFAULTS[name]) query.set(name, value);
  if (hidden.length <= TYPES.length / 2) for (const type of hidden) query.append("hide", type);
  else for (const type of hidden.length < TYPES.length ? TYPES.filter(each => !hidden.includes(each)) : [""]) query.append("only", type);
  return `#${query}`;
}

// An address may be old or mistyped. Whatever in it does not fit this page takes its default.
function readAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const oneOf = (name, choices) => (choices.includes(query.get(name)) ? query.get(name) : DEFAULTS[name]);
  const place = name => (/^\d+$/.test(query.get(name)) ? Number(query.get(name)) : null);
  const period = query.get("period")?.split(","), isDay = day => /^\d{4}-\d\d-\d\d$/.test(day) && !isNaN(Date.parse(day));
  Object.assign(state, {
    doc: query.has("view") ? null : oneOf("doc", [...BY_KEY.keys()]),
    event: place("event"),
    error: place("error"),
    q: query.get("q") ?? "",
    least: HAS_SCORES ? Math.round(Math.min(Math.max(Number(query.get("least")) || 0, 0), 1) * 20) / 20 : 0,
    side: oneOf("side", HAS_GOLD ? ["gold"] : []),
    hidden: TYPES.filter(type => (query.has("only") ? !query.getAll("only").includes(type) : query.getAll("hide").includes(type))),
    period: period?.length === 2 && period.every(isDay) ? period : null,
    listing: oneOf("listing", Object.keys(LISTINGS)),
    sort: oneOf("sort", Object.keys(COLUMNS).flatMap(name => [name, `-${name}`])),
  });
}

// Another document or period is a step that Back undoes. Other changes amend the current step.
function change(changes) {
  const isStep = ["doc", "period"].some(name => name in changes && String(changes[name]) !== String(state[name]));
  Object.assign(state, changes);
  if (("least" in changes || "hidden" in changes) && chosenEvent() && !isShown(chosenEvent())) state.event = null;
  draw();
  // A notebook's frame has no address of its own.
  if (location.protocol !== "about:") history[isStep ? "pushState" : "replaceState"](null, "", addressOf());
}

const opening = (entry, event = null) => ({ doc: entry?.key ?? null, event: event?.index ?? null, error: null });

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
