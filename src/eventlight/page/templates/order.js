// The order in time. Links give only a partial order, so it is shown as sequences: within one, every event is known to
// precede all that stand below it. Sequences are found before types are hidden, so hiding some never reorders the rest.

function drawOrder(view) {
  const known = view.layers.links.filter(passes), ends = link => [link.source, link.target];
  const before = known.filter(link => link.type === "BEFORE" && link.directed).map(ends);
  const equal = known.filter(link => link.type === "EQUAL").map(ends), arcs = [...before, ...equal, ...reversed(equal)];
  Object.assign(view, { later: successors(arcs), earlier: successors(reversed(arcs)) });
  const strictlyLater = successors(before);
  const isCycle = members => {
    const inside = new Set(members);
    return members.some(node => strictlyLater(node).some(other => inside.has(other)));
  };
  const sequences = chains(arcs)
    .map(chain => chain.map(members => ({ cycle: isCycle(members), nodes: members.filter(node => view.nodes.has(node)) })).filter(step => step.nodes.length))
    .filter(steps => steps.length > 1 || steps[0]?.nodes.length > 1);
  const dated = distinctEvents(view.events.filter(event => event.when)).map(clearest).sort((a, b) => byDate(a.when, b.when));
  $("order-count").textContent = dotted(dated.length && `${number(dated.length)} with a date`, sequences.length && counted(sequences.length, "sequence")) || "None found";
  const byName = groupBy(dated, event => dateName(event.when));
  fill("order",
    byName.size < dated.length && make("p", { class: "quiet" }, "Events of one date are listed as the text has them."),
    dated.length > 0 && make("ol", { class: "dated" }, [...byName].map(
      ([name, events]) => make("li", {}, make("b", {}, name), events.map(event => buttonFor(event))))),
    sequences.length > 0 && hint(`In a sequence, each event happened before those below it.${sequences.length > 1 ? " The sequences themselves are in no order." : ""}`),
    sequences.map((steps, place) => make("div", {},
      make("h3", {}, `Sequence ${place + 1}`),
      make("ol", { class: "sequence" }, steps.map(step => drawStep(view, step))))));
}

function drawStep(view, { nodes, cycle }) {
  const buttons = nodes.map(node => buttonFor(clearest(view.nodes.get(node))));
  if (nodes.length === 1) return make("li", {}, buttons);
  return make("li", { class: cycle ? "cycle" : "together" }, quiet(cycle ? "The links among these contradict each other" : "At the same time"), buttons);
}

// Says of every event in the panel whether links or dates put it before or after the chosen one.
function markOrder(view, event) {
  const [later, earlier] = [view.later, view.earlier].map(next => (event ? reachable(event.node, next) : new Set()));
  for (const button of every("#order .event")) {
    const other = view.layers.events[button.dataset.event], dated = event?.when && other.when;
    const isLater = later.has(other.node) || Boolean(dated && event.when[1] < other.when[0]);
    const isEarlier = earlier.has(other.node) || Boolean(dated && other.when[1] < event.when[0]);
    if (isLater === isEarlier || other.node === event.node) delete button.dataset.order;
    else button.dataset.order = isLater ? "later" : "earlier";
  }
}
