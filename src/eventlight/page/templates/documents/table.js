// The overview: its totals, and the table of who did what, where and when.

const ROWS_AT_ONCE = 100;
// Each has a heading and the value to sort by.
const COLUMNS = {
  when: ["When", row => row.days?.join(" ") ?? ""],
  who: ["Who", row => wordsIn(row.cells.who)],
  event: ["Event", row => triggerOf(row.event)],
  what: ["Whom or what", row => wordsIn(row.cells.what)],
  where: ["Where", row => wordsIn(row.cells.where)],
  document: ["Document", row => row.event.entry.name],
};

// A row says only what one mention says. A role from another would be false wherever the two are not one event after all.
function rowFor(mentions) {
  const event = clearest(mentions);
  const cell = column => argumentsIn(event, column).map(each => ({ role: each.role, words: calledIn(event, each), written: wordsAt(event.entry, each.span) }));
  const who = cell("who"), what = cell("what").filter(each => !who.some(doer => doer.written === each.written));
  return { event, days: daysOf(event), cells: { who, what, where: cell("where"), when: cell("when") } };
}

function drawOverview(listed) {
  const events = listed.flatMap(each => each.events), errors = listed.flatMap(each => each.errors);
  const outcomes = outcome => `${number(errors.filter(error => outcomeOf(error) === outcome).length)} ${outcome}`;
  $("totals").textContent = !DOCUMENTS.length ? "There are no documents on this page." : dotted(
    `${counted(events.length, HAS_GOLD ? `${state.side} event` : "event")} in ${counted(listed.length, "document")}`,
    HAS_GOLD && outcomes("missed"), HAS_GOLD && outcomes("spurious"));
  $("timeline").hidden = $("events").hidden = !events.length;
  fill("nothing", !events.length && $("active").children.length > 0 && "No event passes the filters.", !events.length && state.q.trim() !== "" && (
    listed.length ? " The listed documents have the search's words, but not in one event's sentence." : " The search matches whole words."));
  const rows = ranked(events.map(rowFor));
  drawTimeline(rows, listed.map(each => each.entry));
  drawTable(rows);
}

// Empty cells come last in both directions.
function sorted(rows, by) {
  if (by === "main") return rows;
  const sign = by.startsWith("-") ? -1 : 1, value = COLUMNS[by.replace("-", "")][1];
  const keyed = rows.map(row => [value(row).replace(/^[^\p{L}\p{N}]+(?=.)/u, ""), row]);
  return keyed.sort(([a], [b]) => !a - !b || (a === b ? 0 : sign * COLLATOR.compare(a, b))).map(([, row]) => row);
}

function drawTable(unsorted) {
  const rows = sorted(unsorted, state.sort);
  $("main-first").hidden = state.sort === "main";
  // A corpus without roles or dates gets no empty columns.
  const names = Object.keys(COLUMNS).filter(name => rows.some(row => row.cells[name]?.length || COLUMNS[name][1](row)));
  fill("columns", names.map(name => sortingHeading(name, COLUMNS[name][0], name)));
  const hasRoles = names.includes("who") || names.includes("what");
  $("events").classList.toggle("with-roles", hasRoles);
  fill("rows");
  const addRows = () => {
    const count = $("rows").children.length + ROWS_AT_ONCE, added = rows.slice(count - ROWS_AT_ONCE, count).map(row => tableRow(row, names, hasRoles));
    $("rows").append(...added);
    $("more").hidden = count >= rows.length;
    $("listed").textContent = dotted(
      `${count < rows.length ? `${number(count)} of ` : ""}${counted(rows.length, "event")}`,
      state.sort === "main" && "the main ones first", HAS_SCORES && hasRoles && `roles that score under ${WEAK_SCORE} are left out`);
    return added;
  };
  addRows();
  $("more").onclick = () => addRows()[0].querySelector("a").focus({ preventScroll: true });
}

function tableRow({ event, days, cells }, names, hasRoles) {
  const roles = column => cells[column].map(({ role, words, written }) => make("span", { class: "value", title: written, dir: "auto" },
    !/^(agent|patient|place)$/i.test(role) && quiet(`${role} `), withMatches(shortened(words, 80)),
    !words.includes(written) && quiet(` (“${shortened(written, 40)}”)`)));
  const link = linkTo(opening(event.entry, event), { class: "event" },
    hasRoles ? make("span", { class: "name" }, chipOf(event)) : nameOf(event));
  const contents = {
    when: whenOf(event) ? dateName(days) : [
      cells.when.map(({ written }) => quiet(`“${shortened(written, 30)}” `)), days && quiet("reported ", make("span", { class: "whole" }, dateName(days))),
    ],
    who: roles("who"),
    event: [link, !isUntyped(event.type) && make("span", { class: "quiet type", title: event.type }, TYPE_NAMES.get(event.type))],
    what: roles("what"),
    where: roles("where"),
    document: make("span", { class: "quiet", dir: "auto" }, withMatches(event.entry.name)),
  };
  return rowWith(link, names.map(name => make("td", { class: name }, contents[name])));
}

$("main-first").onclick = () => change({ sort: "main" });
