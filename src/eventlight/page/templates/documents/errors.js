// The open document's errors against the gold annotation.

const VERBS = new Map([["CAUSE", "causes"], ["BEFORE", "is before"], ["AFTER", "is after"], ["EQUAL", "is at the same time as"]]);

// What the item states, as what kind of item it is and a sentence about its events.
function statementOf(error) {
  const events = eventsIn(error), [first, second] = events.map(nameOf), type = TYPE_NAMES.get(events[0].type);
  const verb = words => make("i", {}, ` ${words} `);
  if (error.kind === "type") return [`${type} event`, [first]];
  if (error.kind === "role") return [`${error.name} of ${type}`, [make("q", {}, shortened(wordsAt(error.entry, error.spans[0]), 80)), verb("in"), first]];
  if (error.kind === "coreference") return ["coreference", [first, verb("is the same event as"), second]];
  const name = error.name.replace(/ reversed$/, ""), [source, target] = name === error.name ? [first, second] : [second, first];
  return [`${name} relation`, [source, verb(error.kind === "undirected" ? "is linked with" : VERBS.get(name) ?? name), target]];
}

function errorParts(error) {
  const [kind, statement] = statementOf(error), outcome = outcomeOf(error);
  return [
    make("span", { class: "kind" }, make("b", { class: outcome }, outcome), " ", kind, " ",
      error.outcome === "found" ? quiet(`found with a score of only ${error.score.toFixed(2)}`) : error.score < 1 && quiet(error.score.toFixed(2))),
    " ", make("span", { class: "statement" }, statement),
  ];
}

function drawErrors(view) {
  const count = outcome => `${number(view.errors.filter(error => outcomeOf(error) === outcome).length)} ${outcome}`;
  fill("errors-count", view.errors.length ? ["missed", "spurious"].map(outcome => [make("span", { class: outcome }, count(outcome)), " "]) : "None");
  fill("errors", view.errors.map(error => make("button", { class: "error", "data-error": error.index }, errorParts(error))));
}
