"use strict";
const STEP = 200;
const articles = [...document.querySelectorAll("article")];
const links = [...document.querySelectorAll("nav a")];
const ready = new Set();

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children); // a string is appended as text
  return made;
}

function words(text) {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

const SORT_KEYS = {
  left: (line) => words(line.left).reverse().join(" "),
  right: (line) => words(line.right).join(" "),
  confidence: (line) => (line.confidence ?? 2).toFixed(4),
};

function setUp(article) {
  const find = (selector) => article.querySelector(selector);
  const { rows, sources, colours } = JSON.parse(find("script").textContent);
  const lines = rows.map(([left, noun, right, source, kind, confidence, accepted]) => ({
    left, noun, right, kind, confidence, accepted,
    source: sources[source],
    text: `${left}${noun}${right} ${sources[source][0]}`.toLowerCase(),
  }));
  const [search, kind, order, accepted] = ["[type=search]", ".kind", ".order", "[type=checkbox]"].map(find);
  const body = find(".lines tbody");
  let found = [];

  function draw(line) {
    const [title, address, licence] = line.source;
    const link = address ? Object.assign(element("a", "", title), { href: address, rel: "noreferrer" }) : title;
    const chance = `${Math.round(100 * line.confidence)}%${line.accepted ? "" : "?"}`;
    const row = element(
      "tr", `c${colours[line.kind] ?? 0}`,
      element("td", "tag", line.kind),
      element("td", "chance", line.confidence === null ? "" : chance),
      element("td", "left", element("bdi", "", line.left)),
      element("td", "right", element("mark", "", line.noun), line.right),
      Object.assign(element("td", "source", link), { title: `${title} ${licence}` }),
    );
    row.onclick = () => row.classList.toggle("open");
    return row;
  }

  function showMore() {
    body.append(...found.slice(body.rows.length, body.rows.length + STEP).map(draw));
    find(".more").hidden = body.rows.length === found.length;
  }

  function update() {
    const wanted = search.value.trim().toLowerCase();
    found = lines.filter(
      (line) => line.text.includes(wanted) && [line.kind, ""].includes(kind.value) && (line.accepted || !accepted.checked),
    );
    if (order.value) {
      const keys = new Map(found.map((line) => [line, SORT_KEYS[order.value](line)]));
      const { compare } = new Intl.Collator();
      found.sort((a, b) => compare(keys.get(a), keys.get(b)));
    }
    find("output").textContent = `${found.length} of ${lines.length} lines`;
    body.replaceChildren();
    showMore();
  }

  find(".controls").oninput = update;
  find(".more").onclick = showMore;
  for (const button of article.querySelectorAll(".collocates button")) {
    button.onclick = () => {
      [search.value, kind.value] = [button.value, button.dataset.kind];
      update();
      search.scrollIntoView();
    };
  }
  update();
}

function turnPage() {
  const place = Math.max(0, links.findIndex((link) => link.hash === location.hash));
  articles.forEach((article, number) => {
    article.hidden = number !== place;
    links[number].ariaCurrent = number === place ? "page" : null;
  });
  if (!ready.has(place)) setUp(articles[place]);
  ready.add(place);
}

addEventListener("hashchange", turnPage);
turnPage();
