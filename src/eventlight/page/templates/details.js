// The chosen event: its date, its roles, its other mentions and all its links, even those that the filters hide.

// A heading names the events under it: by whether the link arrives at the chosen event, leaves it, or has no direction.
const HEADINGS = new Map([
  ["CAUSE", ["Its causes", "Its effects", "Its causes or effects"]],
  ["BEFORE", ["Earlier events", "Later events", "Earlier or later events"]],
  ["EQUAL", Array(3).fill("At the same time")],
]);
const HEADING_ORDER = [...HEADINGS.values()].flat();

function drawDetails(view, event, error) {
  $("details").classList.toggle("empty", !event && !error);
  $("details").scrollTop = 0;
  if (!event && !error) return fill("details", quiet(view.events.length ? "Choose an event to see its roles and links." : "No event is shown."));
  const close = make("button", { class: "close", "aria-label": "Close the details" }, "×");
  close.onclick = () => change({ event: null, error: null });
  if (!event) return fill("details", close, make("p", { class: "error" }, errorParts(error)));
  const others = view.layers.events.filter(each => each.node === event.node && each !== event);
  const rows = [
    ...(event.when ? [["Date", dateName(event.when)]] : []),
    ...event.arguments.filter(passes).map(each => [each.role, [wordsAt(view.entry, each.span), " ", scoreOf(each)]]),
    ...linkRows(view, event, link => link.type === "CAUSE"),
    ...(others.length ? [["Other mentions", others.map(each => relatedButton(each, isShown(each)))]] : []),
    ...linkRows(view, event, link => link.type !== "CAUSE"),
  ];
  fill("details", close,
    make("h2", {}, chipOf(event), " ", quiet(event.type), " ", scoreOf(event)),
    make("dl", {}, rows.map(([name, values]) => [make("dt", {}, name), make("dd", { dir: "auto" }, values)])));
}

const relatedButton = (event, isVisible, ...more) => buttonFor(event, more, !isVisible && make("span", { class: "tag" }, "filtered out"));

// Under each heading, the likeliest come first.
function linkRows({ layers, nodes }, { node }, isWanted) {
  const heading = link => (HEADINGS.get(link.type) ?? [`… ${link.type} this`, `This ${link.type} …`, link.type])[link.directed ? Number(link.source === node) : 2];
  const rank = ([name]) => (HEADING_ORDER.includes(name) ? HEADING_ORDER.indexOf(name) : HEADING_ORDER.length);
  const ownLinks = layers.links.filter(link => isWanted(link) && (link.source === node || link.target === node));
  const own = groupBy(ownLinks.sort((a, b) => (b.score ?? 1) - (a.score ?? 1)), heading);
  return [...own].sort((a, b) => rank(a) - rank(b)).map(([name, links]) => [name, links.map(link => {
    const other = link.source === node ? link.target : link.source, mentions = nodes.get(other);
    const votes = link.votes.length > 0 && quiet(`${link.votes[0]} for, ${link.votes[1]} against`);
    return relatedButton(mentions ? clearest(mentions) : layers.events[other], mentions && passes(link), votes, scoreOf(link));
  })]);
}
