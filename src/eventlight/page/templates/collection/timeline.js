// The totals and the time line, both from the number of events in each month or day.

const rangeOf = name => (name.length > 7 ? [name, name] : UNITS[1].range(UNITS[1].index(name)));
const datedIn = ({ undated, ...counts }) => Object.entries(counts).map(([name, count]) => ({ range: rangeOf(name), count }));

// Days are counted only where they might be drawn.
async function countsOverTime(filters) {
  const months = await source.counts("month", filters);
  return datedIn(months).length && periodsFor(datedIn(months)).length <= 3 ? source.counts("day", filters) : months;
}

function drawTimeline(counts) {
  const dated = datedIn(counts), { undated = 0 } = counts, all = total(dated) + undated, isFiltered = $("active").children.length > 0;
  $("totals").textContent = isFiltered ? `${number(all)} of ${counted(Math.max(about.events, all), "event")}` : `${counted(all, "event")} from ${counted(about.documents, "document")}`;
  $("pictures").hidden = $("events").hidden = !all;
  fill("nothing", !all && (isFiltered ? ["No event passes the filters.", state.q.trim() !== "" && " The search matches whole words."] : "The collection has no events."));
  fill("dated", dated.length ? "By each event's first day, or else that of its first report" : "No event has a date",
    undated > 0 && dated.length > 0 && [" · ", linkTo({ undated: true }, { class: "link" }, `${number(undated)} with neither`)]);
  fill("bars", barsFor(dated));
}
