// Ordering a graph that may have cycles. Arcs are [from, to] pairs of nodes.

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) (groups.get(key(item)) ?? groups.set(key(item), []).get(key(item))).push(item);
  return groups;
}

// Kosaraju's strongly connected components, sources first. It does not recurse, since a book has long chains.
function components(nodes, arcs) {
  const out = groupBy(arcs, arc => arc[0]), into = groupBy(arcs, arc => arc[1]);
  const seen = new Set(), finished = [];
  for (const stack = [...nodes].map(node => [node, false]); stack.length;) {
    const [node, leaving] = stack.pop();
    if (leaving) finished.push(node);
    else if (!seen.has(node)) {
      seen.add(node);
      stack.push([node, true], ...(out.get(node) ?? []).map(arc => [arc[1], false]));
    }
  }
  const found = [];
  for (const start of finished.reverse()) {
    if (!seen.delete(start)) continue;
    const members = [start];
    for (const node of members) for (const [from] of into.get(node) ?? []) if (seen.delete(from)) members.push(from);
    found.push(members.sort((a, b) => a - b));
  }
  return found;
}

// The components by step: each stands one step after the last that leads to it.
function steps(nodes, arcs) {
  const into = groupBy(arcs, arc => arc[1]), depth = new Map(), rows = [];
  for (const members of components(nodes, arcs)) {
    const before = members.flatMap(node => into.get(node) ?? []).map(([from]) => depth.get(from) ?? -1);
    const step = before.reduce((a, b) => Math.max(a, b), -1) + 1;
    for (const node of members) depth.set(node, step);
    (rows[step] ??= []).push(members);
  }
  return rows.map(row => row.sort((a, b) => a[0] - b[0]));
}

// Rows of nodes for drawing, at most `widest` in each, each row sorted to lie under the nodes that lead to it.
function rowsOf(nodes, arcs, widest) {
  const into = groupBy(arcs, arc => arc[1]), across = new Map(), rows = [];
  for (const step of steps(nodes, arcs)) {
    const pull = node => {
      const above = (into.get(node) ?? []).map(([from]) => across.get(from)).filter(x => x !== undefined);
      return above.reduce((a, b) => a + b, 0) / (above.length || 1);
    };
    const ordered = step.flat().sort((a, b) => pull(a) - pull(b));
    while (ordered.length) {
      const row = ordered.splice(0, widest);
      row.forEach((node, index) => across.set(node, index - (row.length - 1) / 2));
      rows.push(row);
    }
  }
  return rows;
}
