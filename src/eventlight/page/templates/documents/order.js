// The order in time. Links give only a partial order, so it is shown as sequences: within one, every event is known to
// precede all that stand below it. Sequences are found before types are hidden, so hiding some never reorders the rest.
// A weak link is in no sequence, since all that follows it would read as certain.

// The links' arcs from earlier to later events, and both ways between simultaneous ones.
function arcsOf(links) {
  const ends = link => [link.source, link.target], equal = links.filter(link => link.type === "EQUAL").map(ends);
  const before = links.filter(link => link.type === "BEFORE" && link.directed).map(ends);
  return { before, arcs: [...before, ...equal, ...reversed(equal)] };
}

function drawOrder(view) {
  const { before, arcs } = arcsOf(view.layers.links.filter(isSure)), withWeak = arcsOf(view.layers.links.filter(passes)).arcs;
  const weak = view.links.filter(link => isWeak(link) && arcsOf([link]).arcs.length).length;
  view.orders = [arcs, withWeak].map(own => ({ later: successors(own), earlier: successors(reversed(own)) }));
  const strictlyLater = successors(before);
  const isCycle = members => {
    const inside = new Set(members);
    return members.some(node => strictlyLater(node).some(other => inside.has(other)));
  };
  const sequences = chains(arcs)
    .map(chain => chain.map(members => ({ cycle: isCycle(members), nodes: members.filter(node => view.nodes.has(node)) })).filter(step => step.nodes.length))
    .filter(steps => steps.length > 1 || steps[0]?.nodes.length > 1);
  const dated = distinctEvents(view.events.filter(whenOf)).map(clearest).sort((a, b) => byDate(whenOf(a), whenOf(b)));
  $("order-count").textContent = dotted(
    dated.length && `${number(dated.length)} with a date`, sequences.length && counted(sequences.length, "sequence"),
    weak && `${counted(weak, "link")} under ${WEAK_SCORE} left out`) || "None found";
  const byName = groupBy(dated, event => dateName(whenOf(event)));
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

// Says of every event in the panel whether links or dates put it before or after the chosen one, with "?" if only weak links do.
function markOrder(view, event) {
  const reach = next => (event ? reachable(event.node, next) : new Set()), own = event && whenOf(event);
  const orders = view.orders.map(({ later, earlier }) => ({ later: reach(later), earlier: reach(earlier) }));
  for (const button of every("#order .event")) {
    const other = view.layers.events[button.dataset.event], days = own && whenOf(other);
    const [sure, guessed] = orders.map(({ later, earlier }) => {
      const isLater = later.has(other.node) || Boolean(days && own[1] < days[0]), isEarlier = earlier.has(other.node) || Boolean(days && days[1] < own[0]);
      return isLater !== isEarlier && other.node !== event.node && (isLater ? "later" : "earlier");
    });
    if (sure || guessed) button.dataset.order = sure || `${guessed}?`;
    else delete button.dataset.order;
  }
}
