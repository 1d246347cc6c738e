// The graph of causes. Each event has a row, under its causes. Each cause has a lane at the left, from which an arrow
// turns off to each of its effects. So no link is left out or hidden by another, at any width.

const ROW = { height: 28, port: 7, lane: 10, stub: 14, bend: 5 };

function drawCauses(view) {
  const links = view.links.filter(link => link.type === "CAUSE"), arcs = links.map(link => [link.source, link.target]);
  const groups = components([...arcs, ...reversed(arcs)]).sort((a, b) => b.length - a.length || a[0] - b[0]);
  const home = new Map(groups.flatMap(members => members.map(node => [node, members])));
  const linksOf = groupBy(links, link => home.get(link.source));
  const weak = links.filter(isWeak).length;
  $("causes-count").textContent = !links.length ? "None found" : dotted(
    `${counted(links.length, "link")}, from cause to effect`, weak && `${number(weak)} dotted, under ${WEAK_SCORE}`);
  fill("causes", groups.map(members => drawGroup(view, members, linksOf.get(members))),
    links.some(link => !link.directed) && hint("A line without an arrow does not say which event is the cause."));
}

function drawGroup(view, members, links) {
  const order = finishingOrder(members, successors(links.map(link => [link.target, link.source])));
  const leaving = groupBy(links, link => link.source), arriving = groupBy(links, link => link.target);
  const lanes = lanesFor(leaving, new Map(order.map((node, place) => [node, place])));
  const width = ROW.stub + ROW.lane * bestOf([...lanes.values()], lane => lane) + 4, across = node => width - ROW.stub - ROW.lane * lanes.get(node);
  // Each arriving link has a height of its own in the row, and the leaving ones share the lowest.
  const heights = new Map();
  let top = 0;
  const rows = order.map(node => {
    const incoming = (arriving.get(node) ?? []).sort((a, b) => lanes.get(a.source) - lanes.get(b.source));
    const ports = leaving.has(node) ? [...incoming, node] : incoming, height = Math.max(ROW.height, ROW.port * ports.length + 10);
    ports.forEach((port, place) => heights.set(port, top + height / 2 + (place - (ports.length - 1) / 2) * ROW.port));
    top += height;
    const mentions = view.nodes.get(node), row = buttonFor(clearest(mentions), mentions.length > 1 && quiet(`×${mentions.length}`));
    row.style.height = `${height - 3}px`;
    return row;
  });
  const edges = links.map(link => make("path", {
    class: classes({ edge: true, undirected: !link.directed, weak: isWeak(link) }), "data-source": link.source, "data-target": link.target,
    d: route(width, across(link.source), heights.get(link.source), heights.get(link), link.directed),
  }));
  return make("div", { class: "graph" }, make("svg", { width, height: top, "aria-hidden": "true" }, edges), make("div", {}, rows));
}

// A lane for each cause, shared only where rows do not overlap. Short ones lie nearest to the events, which saves crossings.
function lanesFor(leaving, rowOf) {
  const extents = [...leaving].map(([node, links]) => {
    const rows = [node, ...links.map(link => link.target)].map(each => rowOf.get(each)).sort((a, b) => a - b);
    return { node, first: rows[0], last: rows.at(-1) };
  });
  const taken = [], lanes = new Map();
  for (const own of extents.sort((a, b) => a.last - a.first - (b.last - b.first))) {
    let lane = 0;
    while (taken[lane]?.some(other => other.first <= own.last && own.first <= other.last)) lane++;
    (taken[lane] ??= []).push(own);
    lanes.set(own.node, lane);
  }
  return lanes;
}

// Out of the cause's row, along its lane, and into the effect's row.
function route(edge, lane, from, to, directed) {
  const bend = ROW.bend * Math.sign(to - from), turn = lane + ROW.bend;
  const line = `M${edge} ${from}H${turn}Q${lane} ${from} ${lane} ${from + bend}V${to - bend}Q${lane} ${to} ${turn} ${to}H${edge - 1}`;
  return directed ? `${line}m-4 -2.6l4 2.6l-4 2.6` : line;
}

function markCauses(node) {
  for (const edge of every(".edge")) {
    const arrives = edge.dataset.target === String(node), leaves = edge.dataset.source === String(node);
    edge.classList.toggle("selected", arrives || leaves);
    edge.classList.toggle("arriving", arrives);
    if (arrives || leaves) edge.parentNode.append(edge);
  }
}
