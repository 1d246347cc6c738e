// The time line's bars. What they count comes as [{ range, count }].

const MOST_BARS = 62;
const total = dated => sumOf(dated, each => each.count);

// The first and the last of sorted indices, less those at either end that are too few and too far apart to be worth their room.
function withoutStragglers(indexed) {
  const few = Math.floor(total(indexed) / 30), room = (indexed.at(-1).index - indexed[0].index) / 5;
  return [indexed, [...indexed].reverse()].map(fromEnd => {
    let passed = 0;
    const inner = fromEnd.find(each => (passed += each.count) > few).index;
    return Math.abs(inner - fromEnd[0].index) > room ? inner : fromEnd[0].index;
  });
}

// Consecutive periods, of the finest unit in which they hold most of the events.
// So a few mentions of 1945 do not squeeze this year's news into one bar.
function periodsFor(dated) {
  for (const unit of UNITS) {
    const indexed = dated.filter(({ range: [start, end] }) => unit.index(start) === unit.index(end))
      .map(({ range, count }) => ({ index: unit.index(range[0]), count })).sort((a, b) => a.index - b.index);
    let best = { held: 0 };
    for (let first = 0, last = 0, held = 0; last < indexed.length; last++) {
      held += indexed[last].count;
      while (indexed[last].index - indexed[first].index >= MOST_BARS) held -= indexed[first++].count;
      if (held > best.held) best = { first, last, held };
    }
    if (best.held && (best.held >= 0.55 * total(dated) || unit === UNITS.at(-1))) {
      const [first, last] = withoutStragglers(indexed.slice(best.first, best.last + 1));
      return Array.from({ length: last - first + 1 }, (_, step) => unit.range(first + step));
    }
  }
  return [];
}

// Only the first of a row of days has its year, which leaves room for the others.
const tickName = (period, place) => (place > 0 && period[0] === period[1] ? dateName(period).replace(/ \d+$/, "") : dateName(period));

// `written` are the documents' own days. They make a period that has no dated event one that can be chosen all the same.
function barsFor(dated, written = []) {
  const periods = periodsFor([...dated, ...written]);
  if (!periods.length) return [];
  const [from, to] = state.period ?? [FIRST_DAY, LAST_DAY], start = periods[0][0], end = periods.at(-1)[1];
  const barFor = (whole, name) => {
    const [events, documents] = [dated, written].map(all => total(all.filter(each => isWithin(each.range, whole))));
    // A bar never leads out of the chosen period.
    const period = [whole[0] < from ? from : whole[0], whole[1] > to ? to : whole[1]];
    return { whole, period, name, events, documents, count: dated.length ? events : documents };
  };
  const bars = periods.map(period => barFor(period));
  const earlier = from < start && barFor([FIRST_DAY, dayAfter(start, -1)], "Earlier"), later = end < to && barFor([dayAfter(end), LAST_DAY], "Later");
  const all = [earlier, ...bars, later].filter(bar => bar && (bar.events || bar.documents || !bar.name));
  const highest = Math.max(bestOf(bars, bar => bar.count).count, 1), vaguer = total(dated) - sumOf(all, bar => bar.events), spacing = Math.ceil(bars.length / 6);
  const drawBar = bar => {
    const amounts = [bar.events && counted(bar.events, "event"), bar.documents && counted(bar.documents, "document")].filter(Boolean);
    const place = bars.indexOf(bar), title = `${dateName(bar.period)}: ${amounts.join(", ")}`;
    const tick = bar.name ?? (place % spacing === 0 && (place + spacing * 0.7 <= bars.length || spacing === 1) && tickName(bar.whole, place));
    const parts = [
      make("span", { class: "fill", style: `height:${100 * Math.min(bar.count / highest, 1)}%` },
        bar.count > 0 && make("span", { class: "figure" }, number(bar.count))),
      tick && make("span", { class: classes({ tick: true, minor: place > 0 && bars.length > 3 && place % (spacing * 3) > 0 }) }, tick),
    ];
    const isCounted = bar.name || bars.length <= 16 || bar === bars.find(each => each.count === highest);
    const own = classes({ bar: true, outer: bar.name, faint: !bar.events, cut: bar.count > highest, counted: isCounted });
    return amounts.length ? linkTo({ period: bar.period }, { class: own, title, "aria-label": title }, parts) : make("span", { class: own }, parts);
  };
  return [
    make("div", { class: classes({ chart: true, dense: spacing > 1 }) }, all.map(drawBar)),
    vaguer > 0 && hint(`The bars leave out ${counted(vaguer, "event")} dated less exactly.`),
  ];
}
