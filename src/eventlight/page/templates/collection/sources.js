// An event's sources, with the words behind its cells marked in their sentences.

const reportedOn = ({ date }) => (isDay(date?.slice(0, 10)) ? dayName(date.slice(0, 10)) : date);
const isWebAddress = address => /^https?:\/\/\S+$/i.test(address);

function drawSources(event) {
  const { reports } = event, copies = reports.filter(report => report.copy_of).length;
  $("told").textContent = dotted(reports.length > 1 && "from the earliest on", copies && "near-copies count as one");
  fill("sources", reports.map((report, place) => {
    const words = make("div", { class: "prose", dir: "auto" }, excerptsOf(report));
    const original = reports.findIndex(each => each.document === report.copy_of) + 1;
    return make("li", { "data-report": report.id },
      make("h3", {}, make("span", { class: "cite" }, String(place + 1)), make("bdi", {}, report.title || report.document)),
      make("p", { class: "heading" },
        quiet(dotted(reportedOn(report), original && `a near-copy of source ${original}`)), wholeButton(report, words),
        isWebAddress(report.url) && make("a", { class: "link", href: report.url, target: "_blank", rel: "noopener noreferrer" }, "The original ↗"),
        source.edit && reports.length > 1 && splitTick(event, report)),
      words);
  }));
  $("split").hidden = true;
}

// The sentences that mention the event, and any words for its cells that stand outside them, such as a dateline.
function excerptsOf(report) {
  const excerpts = report.mentions.map(each => ({ start: each.sentence_start, words: each.sentence }));
  const holds = ({ start, words }, claim) => start <= claim.start && claim.end <= start + [...words].length;
  for (const claim of report.claims) if (!excerpts.some(each => holds(each, claim))) excerpts.push({ ...claim, isPart: true });
  return [...groupBy(excerpts, each => `${each.start} ${each.words}`).values()].map(([each]) => each).sort((a, b) => a.start - b.start).map(
    ({ start, words, isPart }) => make("p", { class: isPart && "part" }, marked(report, words, start)));
}

function wholeButton(report, home) {
  const button = make("button", { class: "link", "aria-expanded": "false" }, "Whole document");
  button.onclick = () => busyWith(async () => {
    const isOpening = button.getAttribute("aria-expanded") === "false";
    home.replaceChildren(...(isOpening ? [make("p", { class: "all" }, marked(report, await source.text(report.document), 0))] : excerptsOf(report)));
    button.setAttribute("aria-expanded", isOpening);
  }).catch(error => tell(error.message));
  return button;
}

// `text` is the part of the document that begins at `offset`.
function marked(report, text, offset) {
  const inUnits = unitsIn(text), length = [...text].length, row = openEvent.row;
  const inside = items => items.filter(each => each.start >= offset && each.end <= offset + length)
    .map(each => ({ ...each, span: [inUnits(each.start - offset), inUnits(each.end - offset)] }));
  const spans = [...inside(report.mentions), ...inside(report.claims), ...matchesIn(text).map(span => ({ span, isHit: true }))];
  // Words that neither fill their cell nor dispute it, such as "a man" where the cell has his name, are marked as neither.
  const isAgainst = claim => !claim.agrees && (typeof claim.value === "number" || PARTS.has(claim.column) || othersOf(row, claim.column).includes(claim.value));
  return piecesOf(text.length, spans).map(({ start, end, over }) => {
    const words = withGaps(text.slice(start, end)), claims = over.filter(each => each.column), ending = claims.filter(each => each.span[1] === end);
    if (!over.length) return words;
    const isTrigger = over.some(each => each.sentence), hasPlace = ending.some(each => each.column === "place");
    const labels = ending.filter(each => each.column !== "trigger" && (!hasPlace || each.column !== "place_words")).map(
      each => `${headingOf(each.column === "place_words" ? "place" : each.column)}${isWeak(each) ? "?" : ""}${isAgainst(each) ? " ≠" : ""}`);
    return make("span", {
      class: classes({
        trigger: isTrigger, own: claims.length, weak: claims.length && claims.every(isWeak), against: claims.some(isAgainst), hit: over.some(each => each.isHit),
      }),
      style: isTrigger && (COLOURS.get(row.type) ?? GREY), "data-role": labels.length > 0 && [...new Set(labels)].join(", "),
      "data-claims": claims.length > 0 && claims.map(each => `${each.start}-${each.end}`).join(" "),
    }, words);
  });
}

// Leads from a cell to its words.
function pointAt({ report, start, end }) {
  for (const each of every("#sources .pointed")) each.classList.remove("pointed");
  const pieces = every(`[data-report="${report.id}"] [data-claims~="${start}-${end}"]`);
  for (const piece of pieces) piece.classList.add("pointed");
  for (const panel of [$("sources-card"), $("reader")]) reveal(pieces[0], panel);
}
