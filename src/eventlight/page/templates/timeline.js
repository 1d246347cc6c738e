// The overview's time line: a bar for each period, and under it the events of the busiest dates.

const MOST_BARS = 62, MOST_DATES = 12, EVENTS_A_DATE = 2;

// `rows` are the table's, within the chosen period.
function drawTimeline(rows) {
  const dated = rows.filter(row => row.event.when), byDay = [...groupBy(dated, row => String(row.event.when)).values()];
  $("all-dates").hidden = !state.period;
  $("dated").textContent = dotted(
    state.period && dateName(state.period),
    dated.length ? `${counted(dated.length, "event")} with a date` : "No event has a date.");
  const busiest = byDay.sort((a, b) => busyness(b) - busyness(a)).slice(0, MOST_DATES).sort((a, b) => byDate(a[0].event.when, b[0].event.when));
  fill("bars", byDay.length > 1 && barsFor(dated.map(row => row.event.when)));
  fill("dates", byDay.length > MOST_DATES && hint(`The ${MOST_DATES} busiest of ${number(byDay.length)} dates. Choose a bar to see more.`),
    byDay.length > 0 && make("ol", {}, busiest.map(dateCard)));
}

// Events a day, so that "2019" does not outweigh the days in it.
const busyness = rows => rows.length / (1 + (Date.parse(rows[0].event.when[1]) - Date.parse(rows[0].event.when[0])) / DAY) ** 0.5;

// A date's main events, each under its document's name.
function dateCard(rows) {
  const { when } = rows[0].event, chosen = mainAndOthers(rows).flat().slice(0, EVENTS_A_DATE).map(row => row.event);
  return make("li", {},
    linkTo({ period: when }, { class: "date" }, make("b", {}, dateName(when)), " ", quiet(counted(rows.length, "event"))),
    [...groupBy(chosen, event => event.entry)].map(([entry, events]) => [
      make("p", { class: "quiet source", title: entry.name, dir: "auto" }, withMatches(entry.name)),
      events.map(event => linkTo(opening(entry, event), { class: "event" }, nameOf(event))),
    ]));
}

function barsFor(ranges) {
  const periods = periodsFor(ranges, MOST_BARS);
  if (!periods.length) return [];
  const [from, to] = state.period ?? [FIRST_DAY, LAST_DAY], start = periods[0][0], end = periods.at(-1)[1];
  const barFor = (period, name) => ({ period, name, count: ranges.filter(range => isWithin(range, period)).length });
  const bars = periods.map(period => barFor(period));
  const earlier = from < start && barFor([from, dayAfter(start, -1)], "Earlier"), later = end < to && barFor([dayAfter(end), to], "Later");
  const all = [earlier, ...bars, later].filter(bar => bar && (bar.count || !bar.name));
  const highest = bestOf(bars, bar => bar.count).count, vaguer = all.reduce((left, bar) => left - bar.count, ranges.length);
  const spacing = Math.ceil(bars.length / 8);
  const drawBar = bar => {
    const place = bars.indexOf(bar), title = `${dateName(bar.period)}: ${counted(bar.count, "event")}`;
    const tick = bar.name ?? (place % spacing === 0 && (place + spacing / 2 <= bars.length || spacing === 1) && dateName(bar.period));
    const parts = [
      make("span", { class: "fill", style: `height:${100 * Math.min(bar.count / highest, 1)}%` },
        bar.count > 0 && make("span", { class: "figure" }, number(bar.count))),
      tick && make("span", { class: classes({ tick: true, minor: place > 0 && place % (spacing * 4) > 0 }) }, tick),
    ];
    const own = classes({ bar: true, outer: bar.name, cut: bar.count > highest, counted: bar.name || bar.count === highest || bars.length <= 16 });
    return bar.count ? linkTo({ period: bar.period }, { class: own, title, "aria-label": title }, parts) : make("span", { class: own }, parts);
  };
  return [
    make("div", { class: classes({ chart: true, dense: spacing > 1 }) }, all.map(drawBar)),
    vaguer > 0 && hint(`The bars leave out ${counted(vaguer, "event")} dated less exactly.`),
  ];
}

$("all-dates").onclick = () => change({ period: null });
