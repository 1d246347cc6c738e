// What the reader can choose on this page, and the query that follows from it.

const NO_FILTERS = { ...SHARED_FILTERS, undated: false, sources: 1, place: null, point: null, entity: null };
const DEFAULTS = { event: null, sort: "-sources", page: 1, ...NO_FILTERS };
const STEPS = ["event", "period", "undated", "place", "point", "entity", "page"];

const ownChoices = (query, oneOf, whole) => ({
  event: whole("event"),
  sort: oneOf("sort", ["date", "type", "place", "sources", "score", ...shownRoles()].flatMap(name => [name, `-${name}`])),
  page: Math.max(whole("page"), 1),
  undated: query.get("undated") === "true",
  sources: Math.max(whole("sources"), 1),
  place: query.get("place") || null,
  point: /^-?[\d.]+,-?[\d.]+$/.test(query.get("point")) ? query.get("point") : null,
  entity: query.get("entity") || null,
});

// Another filter or order leads to the table's first page. No event is both in a period and undated.
function settled(changes) {
  const isNewTable = [...Object.keys(NO_FILTERS), "sort"].some(name => name in changes);
  return { ...(isNewTable && { page: 1, event: null }), ...(changes.period && { undated: false }), ...(changes.undated && { period: null }) };
}

// The filters as the library's Query has them, less those that are not set and those `without`.
function filtersOf(...without) {
  const kept = TYPES.filter(type => !state.hidden.includes(type)), [since, until] = state.period ?? [];
  const all = {
    search: state.q.trim(),
    // A query that names no type means all of them, so to mean none it names one that cannot be.
    types: state.hidden.length && (kept.length ? kept : [BREAK]),
    since: since !== FIRST_DAY && since,
    until: until !== LAST_DAY && until,
    undated: state.undated,
    place: state.place,
    point: state.point,
    entity: state.entity,
    exact: true,
    min_score: state.least,
    min_sources: state.sources > 1 && state.sources,
  };
  return Object.fromEntries(Object.entries(all).filter(([name, value]) => value && !without.includes(name)));
}

const queryOf = () => ({ ...filtersOf(), sort: state.sort.replace(/^-/, ""), ascending: !state.sort.startsWith("-") });
