// Algorithms on graphs that may have cycles. Arcs are [from, to] pairs of nodes. None recurses, since a book has long chains.

const reversed = arcs => arcs.map(([from, to]) => [to, from]);

// A function from a node to those that its arcs lead to.
function successors(arcs) {
  const next = new Map([...groupBy(arcs, arc => arc[0])].map(([node, own]) => [node, own.map(arc => arc[1])]));
  return node => next.get(node) ?? [];
}

// The nodes that a path from `start` leads to, nearest first.
function reachable(start, next, most = Infinity) {
  const found = new Set(next(start));
  for (const node of found) if (found.size < most) for (const other of next(node)) found.add(other);
  return found;
}

// Depth first: each node comes after those that it leads to.
function finishingOrder(nodes, next) {
  const seen = new Set(), finished = [];
  for (const stack = [...nodes].reverse().map(node => [node, false]); stack.length;) {
    const [node, leaving] = stack.pop();
    if (leaving) finished.push(node);
    else if (!seen.has(node)) {
      seen.add(node);
      stack.push([node, true]);
      for (const other of [...next(node)].reverse()) stack.push([other, false]);
    }
  }
  return finished;
}

// Kosaraju's strongly connected components, sources first.
function components(arcs) {
  const order = finishingOrder(new Set(arcs.flat()), successors(arcs)).reverse();
  const left = new Set(order), previous = successors(reversed(arcs)), found = [];
  for (const start of order) {
    if (!left.delete(start)) continue;
    const members = [start];
    for (const node of members) for (const other of previous(node)) if (left.delete(other)) members.push(other);
    found.push(members.sort((a, b) => a - b));
  }
  return found;
}

// Covers the components with chains, the longest first. In a chain, a path leads from each component to the next.
function chains(arcs) {
  const parts = components(arcs), home = new Map(parts.flatMap(part => part.map(node => [node, part])));
  const between = arcs.map(arc => arc.map(node => home.get(node))).filter(([from, to]) => from !== to);
  const next = successors(between), previous = successors(reversed(between)), height = new Map();
  for (const part of [...parts].reverse()) height.set(part, 1 + next(part).reduce((most, other) => Math.max(most, height.get(other)), 0));
  const left = new Set([...parts].sort((a, b) => height.get(b) - height.get(a) || a[0] - b[0])), found = [];
  for (let part of left) {
    const chain = [];
    for (; left.delete(part); part = bestOf([...reachable(part, next, 100)].filter(other => left.has(other)), other => height.get(other))) {
      chain.push(part);
    }
    // A lone component says nothing, so it is shown with its neighbours, which are in other chains too.
    found.push(chain.length > 1 ? chain : [previous(chain[0])[0], chain[0], next(chain[0])[0]].filter(Boolean));
  }
  return found.sort((a, b) => b.length - a.length || a[0][0] - b[0][0]);
}
