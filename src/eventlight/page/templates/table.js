// The overview: its totals, and the table of who did what, where and when.

const ROWS_AT_ONCE = 100;
const cellText = column => row => row.cells[column].map(each => each.words).join(", ");
// Each has a heading and the value to sort by.
const COLUMNS = {
  when: ["When", row => row.event.when?.join(" ") ?? ""],
  who: ["Who", cellText("who")],
  event: ["Event", row => triggerOf(row.event)],
  what: ["Whom or what", cellText("what")],
  where: ["Where", cellText("where")],
  document: ["Document", row => row.event.entry.name],
};

// A role that the clearest mention lacks comes from another mention, unless that one or its argument is doubtful.
function rowFor(mentions, words) {
  const event = clearest(mentions);
  const lent = column => mentions.filter(each => each.sure).map(each => argumentsIn(each, column).filter(({ score }) => !(score < 0.5)));
  const cell = column => ([argumentsIn(event, column), ...lent(column)].find(found => found.length) ?? [])
    .map(({ role, span, name }) => ({ role, words: name ?? wordsAt(event.entry, span) }));
  const who = cell("who"), what = cell("what").filter(each => !who.some(doer => doer.words === each.words));
  const row = { event, mentions, cells: { who, what, where: cell("where"), when: cell("when") } };
  return { ...row, prominence: prominenceOf(row, words) };
}

function drawOverview(listed) {
  const events = listed.flatMap(each => each.events), errors = listed.flatMap(each => each.errors);
  const outcomes = outcome => `${number(errors.filter(error => outcomeOf(error) === outcome).length)} ${outcome}`;
  $("totals").textContent = !DOCUMENTS.length ? "There are no documents on this page." : dotted(
    `${counted(events.length, HAS_GOLD ? `${state.side} event` : "event")} in ${counted(listed.length, "document")}`,
    HAS_GOLD && outcomes("missed"), HAS_GOLD && outcomes("spurious"));
  $("timeline").hidden = $("events").hidden = !events.length;
  const words = searchWords();
  const rows = events.filter(([{ when }]) => !state.period || (when && isWithin(when, state.period))).map(mentions => rowFor(mentions, words));
  drawTimeline(rows);
  drawTable(rows);
}

// Empty cells come last in both directions.
function sorted(rows, by) {
  if (by === "main") {
    const [main, others] = mainAndOthers(rows), written = row => row.event.entry.date ?? "";
    return [...main.sort((a, b) => !a.event.when - !b.event.when || written(b).localeCompare(written(a))), ...others];
  }
  const sign = by.startsWith("-") ? -1 : 1, value = COLUMNS[by.replace("-", "")][1];
  const keyed = rows.map(row => [value(row).replace(/^[^\p{L}\p{N}]+(?=.)/u, ""), row]);
  return keyed.sort(([a], [b]) => !a - !b || (a === b ? 0 : sign * COLLATOR.compare(a, b))).map(([, row]) => row);
}

function drawTable(unsorted) {
  const rows = sorted(unsorted, state.sort);
  $("main-first").hidden = state.sort === "main";
  // A corpus without roles or dates gets no empty columns.
  const names = Object.keys(COLUMNS).filter(name => rows.some(row => row.cells[name]?.length || COLUMNS[name][1](row)));
  const focused = document.activeElement.dataset.column;
  fill("columns", names.map(name => {
    const button = make("button", { "data-column": name }, COLUMNS[name][0]);
    button.onclick = () => change({ sort: state.sort === name ? `-${name}` : name });
    const order = state.sort === name ? "ascending" : state.sort === `-${name}` && "descending";
    return make("th", { class: name, scope: "col", "aria-sort": order }, button);
  }));
  $("columns").querySelector(`[data-column="${focused}"]`)?.focus();
  const hasRoles = names.includes("who") || names.includes("what");
  $("events").classList.toggle("with-roles", hasRoles);
  fill("rows");
  $("more").onclick = () => {
    const count = $("rows").children.length + ROWS_AT_ONCE;
    for (const row of rows.slice(count - ROWS_AT_ONCE, count)) $("rows").append(tableRow(row, names, hasRoles));
    $("more").hidden = count >= rows.length;
    $("listed").textContent = dotted(
      state.period && dateName(state.period), `${count < rows.length ? `${number(count)} of ` : ""}${counted(rows.length, "event")}`,
      state.sort === "main" && "each document's main event first");
  };
  $("more").onclick();
}

function tableRow({ event, cells }, names, hasRoles) {
  const roles = column => cells[column].map(({ role, words }) => make("span", { class: "value", title: words, dir: "auto" },
    !/^(agent|patient|place)$/i.test(role) && quiet(`${role} `), withMatches(shortened(words, 80))));
  const link = linkTo(opening(event.entry, event), { class: "event" },
    hasRoles ? make("span", { class: "name" }, chipOf(event)) : nameOf(event));
  const contents = {
    when: event.when ? dateName(event.when) : cells.when.map(({ words }) => quiet(`“${shortened(words, 30)}”`)),
    who: roles("who"),
    event: [link, !isUntyped(event.type) && make("span", { class: "quiet type", title: event.type }, TYPE_NAMES.get(event.type))],
    what: roles("what"),
    where: roles("where"),
    document: make("span", { class: "quiet", title: event.entry.name, dir: "auto" }, withMatches(event.entry.name)),
  };
  const row = make("tr", {}, names.map(name => make("td", { class: name }, contents[name])));
  row.onclick = ({ target }) => !link.contains(target) && getSelection().isCollapsed && link.click();
  return row;
}

$("main-first").onclick = () => change({ sort: "main" });
