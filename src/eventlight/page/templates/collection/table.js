// The table of events, a page at a time.

const ROWS_A_PAGE = 50, MOST_OTHERS = 3;
// The rows on show, through which the keys step.
let shownRows = [];

function drawTable({ rows, total, is_exact: isExact }) {
  const first = (state.page - 1) * ROWS_A_PAGE, hasMore = first + rows.length < total || !isExact;
  // A link may name a page that the table no longer has.
  if (!rows.length && state.page > 1) {
    state.page = 1;
    keepAddress(false);
    return draw();
  }
  shownRows = rows;
  // Of the schema's columns, those that no event here fills are left out.
  const roles = shownRoles().filter(name => state.sort.replace(/^-/, "") === name || rows.some(row => isGiven(row[name]) || othersOf(row, name).length));
  const lookOf = name => (about.columns[name] === "number" ? "role amount" : "role");
  fill("columns", source.edit && make("th", { class: "tick-cell", scope: "col", "aria-label": "To merge" }),
    sortingHeading("date", "When", "when", true), sortingHeading("type", "Event", "summary"),
    sortingHeading("sources", "Sources", "sources amount", true), sortingHeading("place", "Where", "where"),
    roles.map(name => sortingHeading(name, headingOf(name), lookOf(name), about.columns[name] === "number")));
  fill("rows", rows.map(row => {
    const link = linkTo({ event: row.id }, { class: "open", "data-key": row.id, dir: "auto" }, summaryOf(row, 280));
    const cell = (column, look, ...content) => make("td", { class: look, "data-label": headingOf(column) }, content, remarksOn(row, column));
    return rowWith(link, [
      source.edit && make("td", { class: "tick-cell" }, tickFor(row, { tabindex: -1 })),
      cell("when", "when", row.when_start ? [cellText(row, "when"), doubtOf(row, "when")] : (row.day && quiet("reported ", make("span", { class: "whole" }, dayName(row.day))))),
      make("td", { class: "summary" }, kindOf(row), " ", link),
      make("td", { class: "sources amount", "data-label": "Sources" }, number(row.sources)),
      cell("place", "where", whereOf(row)),
      roles.map(name => cell(name, lookOf(name), cellText(row, name) !== "" && make("bdi", {}, withMatches(shortened(cellText(row, name), 80))), doubtOf(row, name))),
    ]);
  }));
  // Where the table's own count stopped early, the totals above it have the number.
  const range = `${number(first + 1)}–${number(first + rows.length)}${isExact ? ` of ${number(total)}` : ""}`, isPaged = state.page > 1 || hasMore;
  $("listed").textContent = dotted(isPaged && range, state.sort === "-sources" && "those with the most sources first",
    $("rows").querySelector(".doubt") && "? marks a guess", source.edit && "tick events to merge them");
  const turn = (by, words) => make("button", { class: "plain", onclick: () => turnPage(by) }, words);
  fill("pager", isPaged && [state.page > 1 && turn(-1, "Previous"), quiet(range), hasMore && turn(1, "Next")]);
  fitTable();
}

function turnPage(by) {
  if (state.event !== null || ![...$("pager").children].some(each => each.textContent === (by > 0 ? "Next" : "Previous"))) return;
  $("events").focus({ preventScroll: true });
  $("overview").scrollTop += $("events").getBoundingClientRect().top - $("overview").getBoundingClientRect().top;
  change({ page: state.page + by });
}

function whereOf(row) {
  if (!row.place) return row.place_words && quiet("“", withMatches(shortened(row.place_words, 60)), "”");
  const link = (changes, name, look, doubt) => linkTo(changes, { class: look, tabindex: -1 }, withMatches(name), doubt);
  return [link(atPlace(row), row.place, "place", doubtOf(row, "place")), row.country && row.country !== row.place && [" ", link({ place: row.country, point: null }, row.country, "place quiet")]];
}

// What else the sources say, and whether a user has overruled them.
function remarksOn(row, column) {
  const others = othersOf(row, column).map(each => shortened(valueName(each), 40)), isOwn = isCorrected(row, column);
  const said = `${others.slice(0, MOST_OTHERS).join(", ")}${others.length > MOST_OTHERS ? ", …" : ""}`;
  return [
    isOwn && [" ", tag("corrected")],
    others.length > 0 && [" ", make("span", { class: "disputed", title: "What other sources say" }, isOwn ? "sources: " : cellText(row, column) ? "or " : "perhaps ", make("bdi", {}, said))],
  ];
}

// Only a table that is too wide scrolls sideways, since its headings then cannot stay in sight.
const fitTable = () => $("table").classList.toggle("wide", $("table").firstChild.offsetWidth > $("table").clientWidth + 1);
new ResizeObserver(fitTable).observe($("table"));
