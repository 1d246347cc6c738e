// What the reader can choose on this page.

const NO_FILTERS = SHARED_FILTERS, STEPS = ["doc", "period"];
// A page of one document opens on it.
const DEFAULTS = { doc: DOCUMENTS.length === 1 ? DOCUMENTS[0].key : null, event: null, error: null, side: "predicted", listing: "input", sort: "main", ...NO_FILTERS };

function ownChoices(query, oneOf, whole) {
  const side = oneOf("side", HAS_GOLD ? ["gold"] : []), wanted = query.has("view") ? null : query.get("doc") ?? DEFAULTS.doc;
  const entry = BY_KEY.get(wanted), event = whole("event"), isThere = entry && event < entry[side].events.length;
  if (wanted !== null && !entry) tell("This page has no document “", make("bdi", {}, shortened(wanted, 200)), "”. The link may be to another page.");
  else if (entry && event !== null && !isThere) tell(`This document has no event ${event}. The link may be to another page.`);
  return {
    doc: entry ? wanted : null,
    event: isThere ? event : null,
    error: whole("error"),
    side,
    listing: oneOf("listing", Object.keys(LISTINGS)),
    sort: oneOf("sort", Object.keys(COLUMNS).flatMap(name => [name, `-${name}`])),
    ...(!HAS_SCORES && { least: 0 }),
  };
}

// A filter that hides the chosen event ends that choice.
const settled = changes => (("least" in changes || "hidden" in changes) && chosenEvent() && !isShown(chosenEvent()) ? { event: null } : {});
const opening = (entry, event = null) => ({ doc: entry?.key ?? null, event: event?.index ?? null, error: null });
