// Only the open document is drawn. Users' text enters the page as text nodes, never as markup.

const $ = id => document.getElementById(id);
const DOCUMENTS = JSON.parse($("data").textContent);
const MOST_CAUSES = 30, BOX = { width: 118, height: 38, across: 132, down: 72 };
const state = { index: 0, side: "predicted", event: null, error: null, least: 0, hidden: new Set() };
let shown = { events: [], links: [], letters: [] };

function make(tag, attributes = {}, ...children) {
  const drawn = ["svg", "g", "rect", "text", "path", "marker", "title"].includes(tag);
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) element.append(child);
  return element;
}

function fill(id, children) {
  $(id).replaceChildren();
  for (const child of children) $(id).append(child);
}

const allEvents = entry => [...entry.predicted.events, ...(entry.gold?.events ?? [])];
const TYPES = [...groupBy(DOCUMENTS.flatMap(allEvents), event => event.type)].sort((a, b) => b[1].length - a[1].length);
const HUES = new Map(TYPES.map(([type], rank) => [type, `--hue:${Math.round(45 + rank * 137.5) % 360}`]));
const passes = item => (item.score ?? 1) >= state.least;
const isShown = event => passes(event) && !state.hidden.has(event.type);
const slice = ([start, end]) => shown.letters.slice(start, end).join("");
const short = (text, most) => ([...text].length > most ? [...text].slice(0, most - 1).join("") + "…" : text);
const ownName = type => type.split(".").pop() || type;
const quiet = text => make("span", { class: "quiet" }, text);
const scored = item => quiet(item.score == null ? "" : ` ${item.score.toFixed(2)}`);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const handle = event => ({ "data-event": event.index, "data-node": event.node, style: HUES.get(event.type) });
const chip = event => make("button", { class: "chip", title: event.type, ...handle(event) }, short(slice(event.span), 40));
const firstOf = node => shown.nodes.get(node)[0];

// Documents and filters

function listDocuments() {
  const wanted = $("search").value.toLowerCase();
  const options = DOCUMENTS.flatMap((entry, index) => {
    const matches = `${entry.id} ${entry.text}`.toLowerCase().includes(wanted);
    if (!matches || (state.hidden.size && !allEvents(entry).some(isShown))) return [];
    const label = short(`${entry.errors ? `(${entry.errors.length}) ` : ""}${entry.id} · ${entry.text.slice(0, 200).trim()}`, 70);
    return [make("option", { value: index, title: label }, label)];
  });
  fill("documents", options);
  $("count").textContent = `${options.length} of ${counted(DOCUMENTS.length, "document")}`;
  $("documents").value = state.index;
  if (options.length && $("documents").selectedIndex < 0) open(Number(options[0].value));
  else draw();
}

function listTypes() {
  fill("types", TYPES.map(([type, events]) => {
    const box = Object.assign(make("input", { type: "checkbox" }), { checked: !state.hidden.has(type) });
    box.onchange = () => { state.hidden[box.checked ? "delete" : "add"](type); listDocuments(); };
    const name = make("span", { class: "chip", style: HUES.get(type) }, ownName(type));
    return make("label", { title: type }, box, name, quiet(String(events.length)));
  }));
}

function open(index) {
  Object.assign(state, { index, event: null, error: null });
  $("documents").value = index;
  draw();
  $("text").scrollTop = document.querySelector("aside").scrollTop = 0;
}

// The open document

function draw() {
  const entry = DOCUMENTS[state.index];
  if (!entry) return $("title").replaceChildren("No documents");
  const layers = entry[state.side], events = layers.events.map((event, index) => ({ ...event, index })).filter(isShown);
  const nodes = groupBy(events, event => event.node);
  const links = layers.links.filter(link => passes(link) && nodes.has(link.source) && nodes.has(link.target));
  // Offsets count code points, and a JavaScript string does not.
  shown = { letters: Array.from(entry.text), events, nodes, links, errors: entry.errors ?? [] };
  $("title").textContent = entry.id;
  $("about").textContent = [entry.date, counted(events.length, "mention"), counted(links.length, "relation")].filter(Boolean).join(" · ");
  $("notes").textContent = layers.notes.join(" ");
  $("sides").hidden = $("errors-section").hidden = !entry.gold;
  for (const button of $("sides").children) button.setAttribute("aria-pressed", button.dataset.side === state.side);
  drawText();
  drawErrors();
  drawCauses();
  drawOrder();
  select(events.some(event => event.index === state.event) ? state.event : null);
}

// Any run of blank lines takes the room of one.
const plain = text => make("span", {}, text.split(/(\n\s*\n)/).map((piece, gap) => (gap % 2 ? make("span", { class: "gap" }, piece) : piece)));

// The text is cut at the ends of every span, so that spans may overlap. Each piece knows those that cover it.
function drawText() {
  const spans = [
    ...shown.events.map(event => ({ span: event.span, event })),
    ...shown.events.flatMap(owner => owner.arguments.filter(passes).map(({ span, role }) => ({ span, role, owner }))),
    ...shown.errors.flatMap((error, index) => error.spans.map(span => ({ span, error: index }))),
  ];
  const starting = groupBy(spans, each => each.span[0]);
  const cuts = [...new Set([0, shown.letters.length, ...spans.flatMap(each => each.span)])].sort((a, b) => a - b);
  let over = [];
  shown.pieces = [];
  fill("text", cuts.slice(1).map((end, place) => {
    const start = cuts[place];
    over = [...over.filter(each => each.span[1] > start), ...(starting.get(start) ?? [])];
    if (!over.length) return plain(slice([start, end]));
    const events = over.flatMap(each => each.event ?? []), event = events.at(-1);
    const title = events.map(each => each.type).join(", ");
    const button = event && { ...handle(event), role: "button", title, tabindex: event.span[0] === start ? 0 : -1 };
    const element = make(event ? "mark" : "span", button, slice([start, end]));
    element.classList.toggle("trigger", Boolean(event));
    element.classList.toggle("argument", over.some(each => each.role));
    element.classList.toggle("wrong", over.some(each => each.error !== undefined));
    shown.pieces.push({ element, over, end });
    return element;
  }));
}

function drawErrors() {
  const rows = shown.errors.map((error, index) => {
    const texts = error.spans.map(span => short(slice(span), 40)).join(" … ");
    return make("button", { "data-error": index }, make("b", { class: error.outcome }, error.outcome), texts, quiet(` ${error.label}`));
  });
  fill("errors", rows.length ? rows : [quiet("None in this document.")]);
}

function drawCauses() {
  const all = shown.links.filter(link => link.type === "CAUSE").sort((a, b) => b.score - a.score);
  const links = all.slice(0, MOST_CAUSES);
  const arcs = links.map(({ source, target, directed }) => (directed || source < target ? [source, target] : [target, source]));
  const groups = components(new Set(arcs.flat()), [...arcs, ...arcs.map(([from, to]) => [to, from])]);
  const drawings = groups.sort((a, b) => b.length - a.length).map(members => {
    const own = links.flatMap((link, index) => (members.includes(link.source) ? [{ ...link, arc: arcs[index] }] : []));
    return drawGroup(members, own);
  });
  const notes = [
    all.length ? "" : "No causal relation.",
    all.length > links.length ? `The ${links.length} likeliest of ${all.length}; an event's own are all listed with it.` : "",
    links.some(link => !link.directed) ? "A line without an arrow does not say which event is the cause." : "",
  ];
  fill("causes", [make("div", { class: "row" }, drawings), quiet(notes.join(" "))]);
}

function drawGroup(members, links) {
  const room = Math.max(Math.floor(($("causes").clientWidth - 40) / BOX.across), 2);
  const rows = rowsOf(members, links.map(link => link.arc), room), at = new Map();
  const width = Math.max(...rows.map(row => row.length)) * BOX.across + (rows.length > 2 ? 40 : 0);
  rows.forEach((row, depth) => row.forEach((node, place) => {
    at.set(node, { x: width / 2 + (place - (row.length - 1) / 2) * BOX.across, y: 34 + depth * BOX.down });
  }));
  const tip = make("marker", { id: "tip", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse", orient: "auto" },
    make("path", { d: "M0 0L8 4L0 8z" }));
  const edges = links.map(({ arc: [from, to], directed, score }) => make("path", {
    class: "edge", d: curve(at.get(from), at.get(to), [...at.values()]), "data-ends": `${from} ${to}`,
    opacity: 0.35 + 0.65 * score, ...(directed && { "marker-end": "url(#tip)" }),
  }));
  const boxes = members.map(node => {
    const event = firstOf(node), { x, y } = at.get(node), count = shown.nodes.get(node).length;
    return make("g", { ...handle(event), transform: `translate(${x} ${y})`, tabindex: 0, role: "button" },
      make("title", {}, `${slice(event.span)}: ${event.type}`),
      make("rect", { x: -BOX.width / 2, y: -BOX.height / 2, width: BOX.width, height: BOX.height, rx: 7 }),
      make("text", { y: -1 }, short(slice(event.span), count > 1 ? 12 : 15) + (count > 1 ? ` ×${count}` : "")),
      make("text", { class: "kind", y: 12 }, short(ownName(event.type), 20)));
  });
  return make("svg", { width, height: rows.length * BOX.down - 12, role: "group" }, tip, edges, boxes);
}

// Within a row, an edge arches over or under it. Between rows, it passes each row on its way through a gap.
function curve(from, to, boxes) {
  const half = BOX.height / 2, way = Math.sign(to.y - from.y);
  if (!way) {
    const side = from.x < to.x ? -1 : 1, edge = from.y + side * half;
    return `M${from.x} ${edge}C${from.x} ${edge + side * 19} ${to.x} ${edge + side * 19} ${to.x} ${edge}`;
  }
  let x = from.x, path = `M${x} ${from.y + way * half}`;
  for (let y = from.y + way * BOX.down; ; y += way * BOX.down) {
    const straight = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), middle = y - way * BOX.down / 2;
    const blocker = y !== to.y && boxes.find(box => box.y === y && Math.abs(box.x - straight) < BOX.across / 2);
    const next = blocker ? blocker.x + (straight < blocker.x ? -1 : 1) * BOX.across / 2 : straight;
    path += `C${x} ${middle} ${next} ${middle} ${next} ${y - way * half}`;
    if (y === to.y) return path;
    path += `V${y + way * half}`;
    x = next;
  }
}

function drawOrder() {
  const before = shown.links.filter(link => link.type === "BEFORE" && link.directed).map(link => [link.source, link.target]);
  const equal = shown.links.filter(link => link.type === "EQUAL").flatMap(link => [[link.source, link.target], [link.target, link.source]]);
  const arcs = [...before, ...equal], later = groupBy(before, arc => arc[0]);
  const group = members => {
    const chips = members.map(node => chip(firstOf(node))), inside = new Set(members);
    const cycle = members.some(node => later.get(node)?.some(arc => inside.has(arc[1])));
    return members.length === 1 ? chips[0] : make("span", { class: cycle ? "cycle" : "together" }, quiet(cycle ? "cycle " : "at once "), chips);
  };
  // Events that no relation joins have no order, so each connected part gets a list of its own.
  const parts = components(new Set(arcs.flat()), [...arcs, ...arcs.map(([from, to]) => [to, from])]).sort((a, b) => a[0] - b[0]);
  const home = new Map(parts.flatMap((members, part) => members.map(node => [node, part])));
  const arcsOf = groupBy(arcs, arc => home.get(arc[0]));
  const lists = parts.map((members, part) => make("ol", {}, steps(members, arcsOf.get(part)).map(row => make("li", {}, row.map(group)))));
  const note = "An event stands below all that were found to precede it. In a cycle, the relations contradict each other.";
  fill("order", [...lists, quiet(lists.length ? note : "No temporal relation.")]);
}

// Selection, which the text, the graph and the order share

function select(index, error = null) {
  Object.assign(state, { event: index, error });
  const event = shown.events.find(each => each.index === index), node = event?.node;
  const links = shown.links.filter(link => link.source === node || link.target === node);
  const related = new Set(links.filter(link => link.type === "CAUSE").flatMap(link => [link.source, link.target]));
  drawDetails(event, links);
  for (const element of document.querySelectorAll("#text [data-node], aside [data-node]")) {
    const own = Number(element.dataset.node);
    element.classList.toggle("selected", own === node);
    element.classList.toggle("related", own !== node && related.has(own));
  }
  for (const edge of document.querySelectorAll(".edge")) {
    edge.classList.toggle("selected", edge.dataset.ends.split(" ").includes(String(node)));
  }
  for (const { element, over, end } of shown.pieces) {
    const own = over.filter(each => event && each.owner === event), ending = own.filter(each => each.span[1] === end);
    element.classList.toggle("own", own.length > 0);
    element.classList.toggle("role", ending.length > 0);
    element.classList.toggle("pointed", over.some(each => each.error === error));
    element.dataset.role = ending.map(each => each.role).join(", ");
  }
}

const READINGS = { CAUSE: ["Causes", "Caused by", "Causally linked"], BEFORE: ["Before", "After"], EQUAL: [, , "At once with"] };

function drawDetails(event, links) {
  if (!event) return fill("details", [quiet(shown.events.length ? "Choose an event in the text or in the graph." : "No event.")]);
  const rows = event.arguments.filter(passes).map(each => [each.role, [slice(each.span), scored(each)]]);
  const mentions = shown.nodes.get(event.node).filter(each => each !== event);
  if (mentions.length) rows.push(["Same event", mentions.map(chip)]);
  const reading = link => {
    const side = link.directed ? Number(link.target === event.node) : 2;
    return (Object.hasOwn(READINGS, link.type) && READINGS[link.type][side]) || [`${link.type} →`, `${link.type} ←`, link.type][side];
  };
  for (const [name, own] of groupBy(links, reading)) {
    rows.push([name, own.map(link => {
      const other = chip(firstOf(link.source === event.node ? link.target : link.source));
      other.title = `${counted(link.evidence, "link")} between mentions for, ${link.against} against`;
      other.append(scored(link));
      return other;
    })]);
  }
  const list = make("dl", {}, rows.flatMap(([name, values]) => [make("dt", {}, name), make("dd", {}, values)]));
  fill("details", [make("h2", {}, slice(event.span), " ", quiet(event.type), scored(event)), list]);
}

const markOf = index => shown.pieces.find(piece => piece.over.some(each => each.event?.index === index))?.element;

function activate(target) {
  const { event, error } = target.closest("[data-event], [data-error]")?.dataset ?? {};
  if (error !== undefined) {
    select(null, Number(error));
    document.querySelector(".pointed")?.scrollIntoView({ block: "nearest" });
  } else if (event !== undefined) {
    // Again on a word with two events, the other is chosen.
    const here = shown.pieces.find(piece => piece.element === target)?.over.flatMap(each => each.event?.index ?? []) ?? [];
    select(here.includes(state.event) ? here[(here.indexOf(state.event) + 1) % here.length] : Number(event));
    if (!target.isConnected) markOf(state.event).focus();
    markOf(state.event).scrollIntoView({ block: "nearest" });
    if (here.length) document.querySelector("g.selected")?.scrollIntoView({ block: "nearest" });
  }
}

function nextEvent(by) {
  const place = shown.events.findIndex(event => event.index === state.event);
  const event = shown.events.at(place < 0 ? Math.min(by, 0) : (place + by) % shown.events.length);
  if (!event) return;
  select(event.index);
  markOf(event.index).focus();
}

function nextDocument(by) {
  const option = $("documents").options[$("documents").selectedIndex + by];
  if (option) open(Number(option.value));
}

const KEYS = {
  j: () => nextEvent(1), k: () => nextEvent(-1), n: () => nextDocument(1), p: () => nextDocument(-1),
  "/": () => $("search").focus(), Escape: () => select(null),
};

document.addEventListener("click", ({ target }) => activate(target));
document.addEventListener("keydown", press => {
  if (press.ctrlKey || press.metaKey || press.altKey) return;
  if (press.target === $("search")) return void (["Enter", "Escape"].includes(press.key) && $("documents").focus());
  const pressed = ["Enter", " "].includes(press.key) && press.target.getAttribute("role") === "button";
  if (!pressed && !Object.hasOwn(KEYS, press.key)) return;
  press.preventDefault();
  if (pressed) activate(press.target);
  else KEYS[press.key]();
});
document.addEventListener("mouseover", ({ target }) => {
  const node = target.closest("[data-node]")?.dataset.node;
  for (const element of document.querySelectorAll(".hover")) element.classList.remove("hover");
  for (const element of document.querySelectorAll(`[data-node="${node}"]`)) element.classList.add("hover");
});
$("search").oninput = listDocuments;
$("documents").onchange = () => open(Number($("documents").value));
$("least").oninput = () => {
  state.least = Number($("least").value);
  $("least-shown").textContent = state.least.toFixed(2);
  listDocuments();
};
for (const [id, hidden] of [["all", []], ["none", [...HUES.keys()]]]) {
  $(id).onclick = () => { state.hidden = new Set(hidden); listTypes(); listDocuments(); };
}
for (const button of $("sides").children) {
  button.onclick = () => { Object.assign(state, { side: button.dataset.side, event: null }); draw(); };
}
listTypes();
listDocuments();
