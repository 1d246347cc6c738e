// Which events to show first. Most of an article's events are asides or reports of speech, and a few are its news.

const SPEECH = /^(sa(id|ys?|ying)|t(old|ells?)|according( to)?|add(ed|ing)|(stat|not|quot|describ)(ed|ing)|(report|comment|explain)(s|ed|ing)?|statement|wrote)$/i;

// An event stands out if its roles are named, it is mentioned early and often, and it has the words that were searched for.
function prominenceOf({ event, mentions, cells }, words) {
  const trigger = triggerOf(event), said = words.length ? folded([trigger, ...Object.values(cells).flat().map(each => each.words)].join(" ")) : "";
  return 2 * clarity(event) + Math.min(cells.where.length, 1) / 2 + Boolean(event.when) + Math.log2(Math.min(mentions.length, 4))
    - Math.log2(2 + mentions[0].index) - 4 * SPEECH.test(trigger) - isUntyped(event.type) / 2 - Boolean(stanceOf(event))
    + 10 * words.filter(word => said.includes(word)).length;
}

// The most prominent row of each document, and then the others.
function mainAndOthers(rows) {
  const ranked = [...rows].sort((a, b) => b.prominence - a.prominence);
  const main = new Set([...groupBy(ranked, row => row.event.entry).values()].map(([first]) => first));
  return [[...main], ranked.filter(row => !main.has(row))];
}
