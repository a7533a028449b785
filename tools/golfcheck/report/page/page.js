"use strict";

// The address's fragment picks the view, by CSS alone. This adds sorting, filters, copying and the
// keyboard. The filters and the sorting live in the address's query.

const answers = document.getElementById("answers");
const golfers = document.getElementById("golfers"); // absent unless the page is by golfer
const search = document.getElementById("search");
const language = document.getElementById("language"); // absent if there is only one
const bestOnly = document.getElementById("best");
const tables = new Map([...document.querySelectorAll("table")].map((t) => [t, [...t.tBodies[0].rows]]));
const collator = new Intl.Collator(undefined, { numeric: true });
const homeTitle = document.title;
const namesOf = (row) => plain(row.dataset.languageNames ?? "").split(" ");
const languageNames = new Set(tables.get(answers).flatMap(namesOf));
let lastLink = null;

// Filters

// Without capitals and accents, so that a name is found however it is typed.
function plain(text) {
  return text.normalize("NFD").replace(/\p{Mn}/gu, "").toLowerCase();
}

// A language's name finds just that language, so that "c" finds neither C++ nor "curried".
function hasWord(row, word) {
  if (languageNames.has(word)) return namesOf(row).includes(word);
  return plain(`${row.dataset.words} ${namesOf(row)}`).includes(word);
}

// The best in each language among these rows. A problem with no ranked row keeps all of its own.
function bestOf(rows) {
  const field = ({ dataset }) => `${dataset.problem} ${dataset.language}`;
  const best = new Map();
  const solved = new Set();
  for (const row of rows.filter((row) => row.dataset.rank)) {
    best.set(field(row), Math.min(row.dataset.rank, best.get(field(row)) ?? Infinity));
    solved.add(row.dataset.problem);
  }
  return rows.filter((row) => !solved.has(row.dataset.problem) || +row.dataset.rank === best.get(field(row)));
}

// A search for anything but a golfer's name is one for answers, which the leaderboard makes way for.
function filterGolfers(words) {
  if (!golfers) return;
  const rows = tables.get(golfers);
  for (const row of rows) {
    row.hidden = !words.every((word) => plain(row.dataset.words).includes(word));
  }
  golfers.hidden = words.length > 0 && rows.every((row) => row.hidden);
  document.getElementById("points").hidden = golfers.hidden;
}

function filter() {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  const rows = [...answers.tBodies[0].rows];
  const matches = rows
    .filter((row) => !language?.value || row.dataset.language === language.value)
    .filter((row) => words.every((word) => hasWord(row, word)));
  const shown = new Set(bestOnly.checked ? bestOf(matches) : matches);
  filterGolfers(words);
  let previous = null;
  for (const row of rows) {
    row.hidden = !shown.has(row);
    if (row.hidden) continue;
    // A run of rows names its problem once.
    row.classList.toggle("repeat", row.dataset.problem === previous);
    row.querySelector("a").tabIndex = row.dataset.problem === previous ? -1 : 0;
    previous = row.dataset.problem;
  }
  document.getElementById("count").value =
    shown.size === rows.length ? "" : `${shown.size} of ${rows.length} rows`;
}

// Sorting. An order is a heading's name, with a minus before it for descending.

function sort(table, order) {
  const sign = order.startsWith("-") ? -1 : 1;
  const rows = [...tables.get(table)];
  table.dataset.order = order;
  for (const heading of table.tHead.rows[0].cells) {
    heading.removeAttribute("aria-sort");
    if (heading.textContent !== order.replace(/^-/, "")) continue;
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const compare = heading.matches(".number, .track") ? (a, b) => a - b : collator.compare;
    const key = (row) => row.cells[heading.cellIndex].dataset.key;
    // What is not verified has no key, and stays last in both directions.
    rows.sort((a, b) => (key(a) && key(b) ? sign * compare(key(a), key(b)) : !key(a) - !key(b)));
  }
  table.tBodies[0].replaceChildren(...rows);
}

// The address

function readAddress() {
  const query = new URLSearchParams(location.search);
  search.value = query.get("search") ?? "";
  bestOnly.checked = query.has("best");
  if (language) {
    language.value = query.get("language") ?? "";
    language.selectedIndex = Math.max(0, language.selectedIndex);
  }
  for (const table of tables.keys()) {
    const order = query.get(table.id) ?? "";
    if (order !== (table.dataset.order ?? "")) sort(table, order);
  }
  filter();
}

function writeAddress() {
  filter();
  const address = new URL(location);
  const state = { search: search.value, language: language?.value, best: bestOnly.checked && 1 };
  for (const table of tables.keys()) state[table.id] = table.dataset.order;
  for (const [name, value] of Object.entries(state)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}

function openProblem() {
  return document.querySelector(":target")?.closest(".problem");
}

function arrive() {
  const title = openProblem()?.querySelector("h1").textContent;
  document.title = title ? `${title} - ${homeTitle}` : homeTitle;
  if (title) {
    document.querySelector(":target :is(h1, h3)").focus({ preventScroll: true });
  } else if (lastLink) {
    lastLink.focus();
    lastLink.scrollIntoView({ block: "center" });
  }
}

// Copying

async function copy(card) {
  const encoded = card.querySelector("[download]").href.split(",")[1];
  const bytes = Uint8Array.from(atob(encoded), (char) => char.charCodeAt(0));
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is served over plain HTTP has only the older way.
    const fill = (event) => putOnClipboard(event, text);
    window.addEventListener("copy", fill);
    isCopied = document.execCommand("copy");
    window.removeEventListener("copy", fill);
  }
  for (const status of document.querySelectorAll(".copy ~ output")) status.value = "";
  card.querySelector("output").value = isCopied ? "Copied." : "The browser refused; use Download.";
}

function putOnClipboard(event, text) {
  event.clipboardData.setData("text/plain", text);
  event.preventDefault();
}

// Code that is selected by hand, with what each mark stands for in place of the mark. A selection
// that runs past the ends of one listing is taken to mean that listing alone.
function selectedCode() {
  const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
  const codes = [...(openProblem()?.querySelectorAll("article > pre code") ?? [])];
  const touched = codes.filter((code) => range?.intersectsNode(code));
  const begunIn = touched.find((code) => code.parentNode.contains(getSelection().anchorNode));
  const code = touched.length === 1 ? touched[0] : begunIn;
  if (!code) return "";
  let meant = "";
  const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    if (!range.intersectsNode(node)) continue;
    const start = node === range.startContainer ? range.startOffset : 0;
    const part = node.data.slice(start, node === range.endContainer ? range.endOffset : undefined);
    const raw = node.parentNode.dataset.raw;
    meant += part && raw ? JSON.parse(raw) : part;
  }
  return meant;
}

// Events

for (const table of tables.keys()) {
  table.tHead.addEventListener("click", (event) => {
    const name = event.target.closest("th")?.textContent;
    if (!name) return;
    sort(table, table.dataset.order === name ? `-${name}` : name);
    writeAddress();
  });
}

answers.tBodies[0].addEventListener("click", (event) => {
  const row = event.target.closest("tr");
  lastLink = event.target.closest("a") ?? row.querySelector(".answer a") ?? row.querySelector("a");
  if (!event.target.closest("a") && getSelection().isCollapsed) location.hash = lastLink.hash;
});

for (const button of document.querySelectorAll(".copy")) {
  button.hidden = false;
  button.addEventListener("click", () => copy(button.closest("article")));
}

document.addEventListener("copy", (event) => {
  const code = selectedCode();
  if (code) putOnClipboard(event, code);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (openProblem()) {
    if (event.key === "Escape") location.hash = "overview";
  } else if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});

document.getElementById("controls").addEventListener("input", writeAddress);
document.getElementById("controls").hidden = false;
window.addEventListener("popstate", readAddress);
window.addEventListener("hashchange", arrive);
window.addEventListener("load", arrive); // before that, no element is the target
readAddress();
