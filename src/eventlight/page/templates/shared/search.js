// The search: whole words in any order, case or accents, and phrases in quotes.

// Lower case and without accents. It keeps the length, so that a match's offsets hold in the original.
const folded = text => text.replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, letter => letter.normalize("NFD")[0]).toLowerCase();
// It stands between texts that are searched together, so that no phrase spans two.
const BREAK = "\ue000";
const searchable = (...texts) => folded(texts.flat().filter(Boolean).join(BREAK));

// These scripts put no space between words, so there a word may end anywhere.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const LETTER = `(?!${UNSPACED.source})[\\p{L}\\p{N}\\p{M}]`;
// Accents that are characters of their own, and the soft hyphen.
const UNSEEN = /[\u0300-\u036f\u00ad]*/g;

function patternOf(term) {
  const words = folded(term.normalize("NFC")).replace(UNSEEN, "").match(/[\p{L}\p{N}\p{M}]+/gu);
  if (!words) return null;
  const letters = [...words.join(" ")], [first, last] = [letters[0], letters.at(-1)].map(letter => !UNSPACED.test(letter));
  const [start, ...rest] = letters.map(letter => (letter === " " ? `[^\\p{L}\\p{N}${BREAK}]+` : letter));
  // Looking behind only once the first letter fits is many times as fast.
  const parts = [first ? `${start}(?<!${LETTER}.)` : start, ...rest, last ? `(?!${LETTER})` : ""];
  return new RegExp(parts.join(UNSEEN.source), "gu");
}

// A pattern for each word and phrase. A search with no letter or digit finds nothing.
function termsOf(search) {
  const terms = [...search.matchAll(/["“”]([^"“”]*)["“”]?|[^\s"“”]+/g)].flatMap(([word, phrase]) => patternOf(phrase ?? word) ?? []);
  return terms.length || !search.trim() ? terms : [/(?!)/g];
}

let lastSearch = { q: "", terms: [] };
function searchTerms() {
  if (lastSearch.q !== state.q) lastSearch = { q: state.q, terms: termsOf(state.q) };
  return lastSearch.terms;
}

const hasAll = (plain, terms = searchTerms()) => terms.every(term => plain.search(term) >= 0);

// The spans of the search's words in a text, in order.
function matchesIn(text) {
  const plain = state.q && folded(text), found = searchTerms().flatMap(term => [...plain.matchAll(term)]);
  return found.map(match => [match.index, match.index + match[0].length]).sort((a, b) => a[0] - b[0]);
}

function withMatches(text) {
  return piecesOf(text.length, matchesIn(text).map(span => ({ span }))).map(
    ({ start, end, over }) => (over.length ? make("span", { class: "hit" }, text.slice(start, end)) : text.slice(start, end)));
}
