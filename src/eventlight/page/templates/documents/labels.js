// Naming an event so that a reader can tell it from the others: by its trigger and its main roles, if those are sure.

const DOERS = [
  "agent", "arg0", "actor", "subject", "attacker", "killer", "injurer", "perpetrator", "communicator", "participant",
  "transporter", "giver", "buyer", "seller", "jailer", "prosecutor", "adjudicator", "judgecourt", "investigator",
  "demonstrator", "impeder", "destroyer", "damager", "treater",
];
// The table's column for a role. These cover the shipped model, ACE, ERE and WikiEvents; any other role is "what".
const ROLE_COLUMNS = Object.entries({
  when: /^(time(-.*)?|date)$/i,
  where: /^(place|location|destination|origin)$/i,
  who: new RegExp(`^(${DOERS.join("|")})$`, "i"),
});
const columnOf = role => ROLE_COLUMNS.find(([, names]) => names.test(role))?.[0] ?? "what";
const wordsAt = (entry, [start, end]) => oneLine(entry.text.slice(start, end));
const triggerOf = event => wordsAt(event.entry, event.span);
const argumentsIn = (event, column) => event.arguments.filter(each => isSure(each) && (each.column ??= columnOf(each.role)) === column);

// An argument has a name only where its own words do not hold that name.
const calledIn = (event, { name, span }) => name ?? wordsAt(event.entry, span);

const PRONOUN = /^(i|me|my|we|us|our|you|your|he|him|his|she|her|it|its|they|them|their|this|that|these|those|who|which)$/;
// Whether the words name someone or something. "US" does, and "Us" does not.
const isNamed = words => !PRONOUN.test(words.replace(/^./, letter => letter.toLowerCase()));

// How much a mention says of who did what. A pronoun says little.
function clarity(event) {
  const firsts = ["who", "what"].flatMap(column => argumentsIn(event, column).slice(0, 1));
  return [...new Set(firsts.map(each => calledIn(event, each)))].reduce((sum, words) => sum + (isNamed(words) ? 1 : 0.3), 0);
}

const clearest = mentions => (mentions.length > 1 ? bestOf(mentions, each => clarity(each) + 3 * Boolean(each.sure)) : mentions[0]);

// The few words on each side of the trigger, within its sentence.
function contextOf({ entry: { text }, span: [start, end] }) {
  const stop = /(?<=[a-z]{3} ?[.!?]["”']*)\s+(?=[^a-z])|\n(?![a-z])/;
  const before = text.slice(Math.max(start - 80, 0), start).split(stop).at(-1);
  const after = text.slice(start, end + 100).split(stop)[0].slice(end - start);
  const phrase = words => words.join(" ").replace(/^(['’]s\b|[\s.,;:!?"”')–—])+|[\s.,;:]+$/g, "");
  return { before: phrase(oneLine(before).split(" ").slice(-3)), after: phrase(oneLine(after).split(" ").slice(0, 6)), isContext: true };
}

// "Who trigger what". With only one of the two, it stands on the side where the text has it.
function rolesOf(event) {
  const [who] = argumentsIn(event, "who"), [what] = argumentsIn(event, "what"), only = who ?? what;
  if (!only) return contextOf(event);
  const words = (argument, most) => shortened(calledIn(event, argument), most);
  if (who && what && String(who.span) !== String(what.span)) return { before: words(who, 36), after: words(what, 70) };
  return only.span[0] < event.span[0] ? { before: words(only, 48), after: "" } : { before: "", after: words(only, 70) };
}

// Events whose roles read the same take their context instead. If that is the same too, they are numbered.
function labelOf(event) {
  const { layers } = event;
  if (layers.labelledAt !== state.least) {
    const reading = each => `${each.label.before} ${triggerOf(each)} ${each.label.after}`.toLowerCase();
    const twins = () => [...groupBy(layers.events, reading).values()].filter(group => group.some(each => each.node !== group[0].node));
    for (const each of layers.events) each.label = rolesOf(each);
    for (const each of twins().flat()) each.label = contextOf(each);
    for (const group of twins()) group.forEach((each, place) => { each.label.copy = place + 1; });
    layers.labelledAt = state.least;
  }
  return event.label;
}

const stanceOf = event => (event.negated ? "denied" : event.modal ? "possible" : isWeak(event) ? "doubtful" : "");
const describe = event => dotted(event.type, stanceOf(event), whenOf(event) && dateName(whenOf(event)));

function chipOf(event) {
  const stance = stanceOf(event);
  return [
    stance && tag(stance),
    make("span", { class: `chip ${stance}`, style: COLOURS.get(event.type), dir: "auto" }, withMatches(shortened(triggerOf(event), 40))),
  ];
}

function nameOf(event) {
  const { before, after, isContext, copy } = labelOf(event);
  const side = (name, words) => words && make("span", { class: name }, withMatches(words));
  const title = `${oneLine(`${before} ${triggerOf(event)} ${after}`)}\n${describe(event)}`;
  return make("span", { class: classes({ name: true, context: isContext }), title },
    side("before", before), " ", chipOf(event), " ", side("after", after), copy && quiet(` (${copy})`));
}

const handleOf = event => ({ "data-event": event.index, "data-node": event.node });
const buttonFor = (event, ...more) => make("button", { class: "event", ...handleOf(event) }, nameOf(event), more);
