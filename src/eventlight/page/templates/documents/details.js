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
  const close = make("button", { class: "close", "aria-label": "Close the details", onclick: clearChoice }, "×");
  fill("details", error && make("p", { class: "error" }, errorParts(error)), event && eventDetails(view, event), close);
}

function eventDetails(view, event) {
  const others = view.layers.events.filter(each => each.node === event.node && each !== event);
  const role = each => {
    const words = wordsAt(view.entry, each.span), name = calledIn(event, each);
    return [each.role, [name, name !== words && quiet(` (“${words}”)`), " ", scoreOf(each)]];
  };
  const rows = [
    ...(event.when && passes(event.when) ? [["Date", [dateName(event.when.days), isWeak(event.when) && [" ", scoreOf(event.when)]]]] : []),
    ...event.arguments.filter(passes).map(role),
    ...linkRows(view, event, link => link.type === "CAUSE"),
    ...(others.length ? [["Other mentions", others.map(each => relatedButton(each, isShown(each)))]] : []),
    ...linkRows(view, event, link => link.type !== "CAUSE"),
  ];
  return [
    make("h2", {}, chipOf(event), " ", quiet(event.type), " ", event.score != null && quiet(event.score.toFixed(2))),
    make("dl", {}, rows.map(([name, values]) => [make("dt", {}, name), make("dd", { dir: "auto" }, values)])),
  ];
}

const relatedButton = (event, isVisible, ...more) => buttonFor(event, more, !isVisible && make("span", { class: "tag hidden" }, "filtered out"));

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
