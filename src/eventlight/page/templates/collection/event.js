// One event: each of its cells with the words behind it and those against it, and its links.

const MOST_CITED = 6, MOST_QUOTES = 5;
const SIDES = { causes: "Its causes", effects: "Its effects", earlier: "Earlier events", later: "Later events" };

function drawEvent(event) {
  const { row, reports } = event;
  // A merged event's old id finds it too.
  if (state.event !== row.id) {
    state.event = row.id;
    keepAddress(false);
  }
  const claims = reports.flatMap((report, place) => report.claims.map(claim => ({ ...claim, report, cited: place + 1 })));
  document.title = `${shortened(row.summary, 60)} · Eventlight`;
  fill("event",
    make("p", { class: "heading" }, make("span", {}, kindOf(row)), quiet(dotted(`Event ${row.id}`, counted(row.sources, "source"), `score ${row.score.toFixed(2)}`)),
      source.edit && eventActions(row)),
    make("h1", { dir: "auto" }, summaryOf(row, Infinity)));
  // "in Lyon" adds nothing to Lyon.
  const addsToPlace = row.place_words?.replace(/^(in|at) /i, "") !== row.place || isCorrected(row, "place_words");
  const columns = ["when", "place", ...(addsToPlace ? ["place_words"] : []), ...shownRoles()].filter(column => (
    PARTS.has(column) || isGiven(row[column]) || isCorrected(row, column) || claims.some(claim => claim.column === column && isWeak(claim))));
  fill("facts", columns.map(column => [make("dt", {}, headingOf(column)), factOf(event, column, claims.filter(claim => claim.column === column))]));
  // That a cause is earlier goes without saying.
  const causal = new Set([...event.causes, ...event.effects].map(each => each.id));
  const linked = Object.entries(SIDES).map(([side, heading]) => [heading, event[side].filter(each => /causes|effects/.test(side) || !causal.has(each.id))]);
  fill("links", !event.causes.length && !event.effects.length && hint("No source links it to a cause or an effect."),
    linked.map(([heading, others]) => others.length > 0 && [make("h3", {}, heading), others.map(linkedEvent)]));
  drawSources(event);
}

function factOf(event, column, claims) {
  const { row } = event, against = claims.filter(claim => !claim.agrees), text = cellText(row, column);
  // A corrected cell disputes what it held before, which may be several names, or a sum without its currency.
  const gives = (claim, value) => String(value).split("; ").includes(String(claim.value)) || (typeof value === "number" && parseFloat(claim.value) === value);
  const others = othersOf(row, column).map(value => make("div", { class: "other" },
    make("p", {}, tag("disputed"), make("bdi", {}, valueName(value)), source.edit && adoptButton(row, column, value)),
    quotesOf(against.filter(claim => gives(claim, value)))));
  const absent = column === "when" && row.day ? `No source gives a date. It was first reported on ${dayName(row.day)}.` : "Not known";
  return make("dd", { "data-column": column },
    make("p", { class: "cell" }, text ? make("b", { dir: "auto" }, valueOf(event, column)) : quiet(absent), doubtOf(row, column),
      column === "place" && text && row.place_precision !== "city" && quiet(row.place_precision ? ` only the ${row.place_precision} is known` : " not on the map"),
      isCorrected(row, column) && [" ", tag("corrected")], source.edit && cellActions(row, column)),
    quotesOf(text ? claims.filter(claim => claim.agrees) : against.filter(isWeak)), others);
}

// Names and places lead to all their events.
function valueOf({ row, entities }, column) {
  const link = (changes, name) => linkTo({ ...NO_FILTERS, event: null, ...changes }, { class: "named", title: `All events of ${name}` }, withMatches(name));
  const listed = (parts, between) => parts.filter(Boolean).map((part, place) => [place > 0 && between, part]);
  if (column === "place") return listed([row.place && link(atPlace(row), row.place), row.country && row.country !== row.place && link({ place: row.country }, row.country)], ", ");
  const own = entities.filter(each => each.role === column);
  // The collection knows "Acme Corp." and "ACME" by whichever came first.
  const wordsOf = name => folded(name).match(/[\p{L}\p{N}]+/gu) ?? [];
  const isPartOf = (name, other) => wordsOf(name).every(word => wordsOf(other).includes(word));
  const entityOf = name => own.find(each => each.name === name) ?? own.find(each => isPartOf(name, each.name) || isPartOf(each.name, name));
  return listed(cellText(row, column).split("; ").map(name => (entityOf(name) ? link({ entity: entityOf(name).name }, name) : withMatches(name))), "; ");
}

// Each wording once, from the commonest down, with a button to each source that has it.
function quotesOf(claims) {
  const wordings = [...groupBy(claims, claim => oneLine(claim.words).toLowerCase()).values()]
    .map(own => [...groupBy(own, claim => claim.cited).values()].map(same => bestOf(same, claim => claim.score))).sort((a, b) => b.length - a.length);
  const cite = claim => make("button", {
    class: "cite", title: dotted(claim.report.title || claim.report.document, reportedOn(claim.report)), "aria-label": `Source ${claim.cited}`, onclick: () => pointAt(claim),
  }, String(claim.cited));
  const quotes = wordings.slice(0, MOST_QUOTES).map(own => make("span", { class: "quote" },
    own.every(isWeak) && tag("doubtful"), make("q", { dir: "auto" }, shortened(oneLine(own[0].words), 90)),
    own.slice(0, MOST_CITED).map(cite), own.length > MOST_CITED && quiet(` +${own.length - MOST_CITED}`)));
  return quotes.length > 0 && make("p", { class: "quotes", "data-items": "button" }, quotes, wordings.length > MOST_QUOTES && quiet(`and ${counted(wordings.length - MOST_QUOTES, "more wording")}`));
}

function linkedEvent(other) {
  const support = dotted(cellText(other, "when"), `linked by ${counted(other.sources, "source")}`, other.against && `${number(other.against)} against`);
  return linkTo({ event: other.id }, { class: classes({ linked: true, weak: isWeak(other) }) },
    typeChip(other.type), " ", make("bdi", {}, summaryOf(other, 200)), make("span", { class: "support" }, quiet(support), " ", scoreOf(other)));
}
