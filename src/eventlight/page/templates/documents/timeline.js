// The overview's time line: a bar for each period, and under it the dates of the main events.

const MOST_DATES = 12, EVENTS_A_DATE = 2;
// An aside has less than this share of the greatest salience.
const ASIDE = 0.2;

// `rows` are the table's, from the highest rank down, and `documents` the list's.
function drawTimeline(rows, documents) {
  const byDay = [...groupBy(rows.filter(row => row.days), row => String(row.days)).values()];
  const tallied = ranges => [...groupBy(ranges, String).values()].map(own => ({ range: own[0], count: own.length }));
  const dated = tallied(rows.map(row => whenOf(row.event)).filter(Boolean));
  const written = tallied(documents.map(entry => entry.days).filter(days => days && isInPeriod(days)));
  const others = byDay.flat().length > total(dated) && (dated.length ? "a period also has its documents' undated events" : "the bars count documents");
  $("dated").textContent = dotted(dated.length ? `${counted(total(dated), "event")} with a date` : "No event has a date", others);
  fill("bars", byDay.length > 1 && barsFor(dated, written));
  // A chosen period opens on its news, and not on what later documents recall of it in passing.
  const least = state.period && byDay.length ? ASIDE * bestOf(rows, row => row.event.salience).event.salience : 0;
  const main = byDay.filter(own => own.some(row => row.event.salience >= least)).sort((a, b) => weightOf(b[0]) - weightOf(a[0])).slice(0, MOST_DATES).sort((a, b) => byDate(a[0].days, b[0].days));
  fill("dates", byDay.length > main.length && hint(`The ${main.length} of ${number(byDay.length)} dates with the main events. Choose a bar to see more.`),
    byDay.length > 0 && make("ol", {}, main.map(dateCard)));
}

// A vague date such as "2019" gives way to the days in it.
const weightOf = ({ rank, days: [start, end] }) => rank / (1 + (Date.parse(end) - Date.parse(start)) / DAY) ** 0.25;

// A date's main events, each under its document's name.
function dateCard(rows) {
  const { days } = rows[0], chosen = rows.slice(0, EVENTS_A_DATE).map(row => row.event);
  return make("li", {},
    linkTo({ period: days }, { class: "date" }, make("b", {}, dateName(days)), " ", quiet(counted(rows.length, "event"))),
    [...groupBy(chosen, event => event.entry)].map(([entry, events]) => [
      make("p", { class: "quiet source", dir: "auto" }, withMatches(entry.name)),
      events.map(event => linkTo(opening(entry, event), { class: "event" }, nameOf(event), !whenOf(event) && quiet(" (reported)"))),
    ]));
}
