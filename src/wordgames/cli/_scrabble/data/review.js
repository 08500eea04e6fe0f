"use strict";
// Whatever comes from the record is set as text, never as markup.
const byId = (id) => document.getElementById(id);
const content = JSON.parse(byId("game").textContent);
const CHART = { left: 40, top: 8, width: 432, height: 124 };
const METHODS = {
  equity: "by equity",
  simulation: "by simulation",
  "pre-endgame": "as a pre-endgame",
  endgame: "as an endgame",
};
// These are the game that is open, its turns, and the number of the one that is shown.
let game, steps, current;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(byId("chart").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const percent = (chance) => (chance == null ? "" : `${(100 * chance).toFixed(1)}%`);
// A simulated chance has its 95% margin after it. Any other that is not proved has ~ before it.
function chanceText(chance, alternative, method) {
  if (chance == null) return "";
  if (method === "simulation") {
    return `${percent(chance)} ±${(100 * content.errors_in_a_margin * alternative.win_error).toFixed(1)}`;
  }
  const isProved = alternative.win_error === 0 && chance === alternative.win_chance;
  return (isProved ? "" : "~") + percent(chance);
}

function button(text, onclick) {
  return Object.assign(element("button", "", text), { onclick });
}

const paragraphs = (texts = []) => texts.map((text) => element("p", "", text));
const isMistake = (step) => Boolean(step.grade);
const marksOf = (step) => (step.marks ?? []).map((mark) => element("span", `mark fault ${step.grade ?? ""}`, mark));

function tile(face, points, className = "") {
  const kind = `${points == null ? "blank" : ""} ${face.length > 1 ? "long" : ""}`;
  const figure = element("small", "", points ?? "");
  return element("div", `tile ${kind} ${className}`, element("span", "", face), figure);
}

function emptySquare([letter, word], number) {
  let colour = "";
  let label = "";
  if (word > 1) [colour, label] = [`word-${Math.min(word, 4)}`, `${word}W`];
  else if (letter > 1) [colour, label] = [`letter-${Math.min(letter, 4)}`, `${letter}L`];
  return element("div", `square ${colour}`, number === game.home ? "★" : label);
}

function showBoard(step, laid, className) {
  const squares = game.premiums.map(emptySquare);
  for (const [at, face, points] of step.board) squares[at] = tile(face, points);
  for (const [at, face, points] of laid) squares[at] = tile(face, points, className);
  const cells = [element("div", "label")];
  for (let column = 0; column < game.columns; column++) {
    cells.push(element("div", "label", String.fromCharCode("A".charCodeAt(0) + column)));
  }
  squares.forEach((square, at) => {
    if (at % game.columns === 0) cells.push(element("div", "label", at / game.columns + 1));
    cells.push(square);
  });
  byId("board").replaceChildren(...cells);
}

function showAlternative(step, chosen) {
  const alternative = step.alternatives?.[chosen];
  if (!alternative || alternative.note === "played") showBoard(step, step.laid ?? [], "laid");
  else showBoard(step, step.laid_by_lines[chosen][0], "laid other");
  [...byId("alternatives").rows].forEach((row, n) => row.classList.toggle("shown", n === chosen));
  showLine(step, alternative, step.laid_by_lines?.[chosen]);
}

// An endgame's line has a button for each turn, which shows the board after that turn.
function showLine(step, alternative, laid) {
  const line = alternative?.line ?? [];
  const buttons = line.map((turn, ply) =>
    button(`${turn.turn} ${turn.points}`, () => {
      const board = [...step.board, ...laid.slice(0, ply).flat()];
      showBoard({ board }, laid[ply], "laid other");
      buttons.forEach((each, n) => each.classList.toggle("shown", n === ply));
    }),
  );
  const caption = alternative?.exact ? "Best play to the end:" : "The best line found, which is unproved:";
  byId("line").replaceChildren(...(line.length ? [element("p", "", caption), ...buttons] : []));
}

function alternativeRow(step, alternative, number) {
  const name = element("td", "", element("button", "", alternative.turn));
  if (alternative.note) name.append(element("span", "mark", alternative.note));
  const spread = (step.method === "endgame" && !alternative.exact ? "~" : "") + alternative.spread.toFixed(1);
  const chance = chanceText(alternative.win_chance, alternative, step.method);
  const figures = [alternative.points, alternative.leave, spread, chance];
  const row = element("tr", alternative.note, name, ...figures.map((x) => element("td", "", x)));
  row.onclick = () => showAlternative(step, number);
  return row;
}

function heading(step) {
  if (!step.number) return "The end of the record";
  const turn = step.played ? `: ${step.played}, ${step.points}` : " to move";
  return `${step.number}. ${game.names[step.seat]}${turn}`;
}

// A play that stood is never listed first if the word list lacks it, even if it was the best turn.
const isUnbeaten = (step) => !step.loss && (step.method === "endgame" || step.after >= step.chance);

function verdict(step) {
  if (!step.number || step.method == null) return "";
  const sentences = step.phonies?.length ? [`The word list lacks ${step.phonies.join(" and ")}.`] : [];
  if (!step.method) return [...sentences, "The record does not show the whole rack."].join(" ");
  sentences.push(`Judged ${METHODS[step.method]}.`);
  const played = step.alternatives.find((x) => x.note === "played");
  if (isMistake(step)) sentences.push(`It lost ${step.exact ? "" : "about "}${step.cost}.`.replace("pts", "points"));
  if (played && step.after != null) {
    const before = chanceText(step.chance, step.alternatives[0], step.method);
    sentences.push(`Win chance ${before} before, ${chanceText(step.after, played, step.method)} after.`);
  }
  const isEndgame = step.method === "endgame";
  if (played && isEndgame && !step.exact) {
    sentences.push(isMistake(step) ? "It is proved worse, but not by how much." : "This is unproved.");
  } else if (played && (played === step.alternatives[0] || isUnbeaten(step))) {
    sentences.push(isEndgame ? "No turn is better." : "No better turn was found.");
  } else if (played && step.method !== "equity" && !isMistake(step)) {
    sentences.push("The gap is within the noise.");
  }
  return sentences.join(" ");
}

function unseen(step) {
  if (!step.unseen) return "";
  const groups = new Map();
  for (const face of step.unseen) {
    groups.set(face, (groups.get(face) ?? "") + (face.length > 1 ? `[${face}]` : face));
  }
  return `${step.unseen.length} unseen, ${step.bag} in the bag: ${[...groups.values()].join(" ")}`;
}

function show(number) {
  current = Math.max(0, Math.min(number, steps.length - 1));
  const step = steps[current];
  const alternatives = step.alternatives ?? [];
  const scores = game.names.map((name, seat) =>
    element("span", step.number && seat === step.seat ? "to-move" : "", `${name} ${step.scores[seat]}`),
  );
  byId("scores").replaceChildren(...scores);
  byId("rack").replaceChildren(...(step.rack ?? []).map(([face, points]) => tile(face, points)));
  byId("place").textContent = step.number ? `Turn ${step.number}` : "End";
  byId("heading").replaceChildren(heading(step), ...marksOf(step));
  byId("verdict").textContent = verdict(step);
  byId("choices").hidden = !alternatives.length;
  byId("alternatives").replaceChildren(...alternatives.map((x, n) => alternativeRow(step, x, n)));
  byId("notes").replaceChildren(...paragraphs(step.notes));
  byId("unseen").textContent = unseen(step);
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("last").disabled = byId("forward").disabled = current === steps.length - 1;
  byId("chart").querySelectorAll("rect").forEach((x, n) => x.classList.toggle("shown", n === current));
  [...byId("turns").rows].forEach((row, n) => row.classList.toggle("shown", n === current));
  showAlternative(step, step.played ? alternatives.findIndex((x) => x.note === "played") : 0);
}

// This shows a turn that was chosen further down the page, and scrolls back up to it.
function goTo(number) {
  show(number);
  byId("review").scrollIntoView();
}

// A turn's total is the score with which the next step begins, so it includes any challenge.
function scoresheetRow(step, n) {
  const player = element("span", "player", `${step.number}. ${game.names[step.seat]}`);
  const turn = element("td", "", player, element("button", "", step.played), ...marksOf(step));
  const figures = [step.points, steps[n + 1].scores[step.seat], step.cost ?? ""];
  const row = element("tr", `seat-${step.seat % 2}`, turn, ...figures.map((x) => element("td", "", x)));
  row.onclick = () => goTo(n);
  return row;
}

function drawChart() {
  const band = CHART.width / steps.length;
  const y = (chance) => CHART.top + CHART.height * (1 - chance);
  const points = steps.flatMap((step, n) => {
    if (step.chance == null) return [];
    const first = step.seat === 0 ? step.chance : 1 - step.chance;
    return [{ cx: CHART.left + band * (n + 0.5), cy: y(first), r: 3.5, class: isMistake(step) ? "fault" : "" }];
  });
  byId("chances").hidden = points.length < 2;
  byId("chart-heading").textContent = `Win chance of ${game.names[0]}`;
  const chart = byId("chart");
  chart.replaceChildren();
  for (const chance of [0, 0.5, 1]) {
    chart.append(
      shape("line", { x1: CHART.left, x2: CHART.left + CHART.width, y1: y(chance), y2: y(chance) }),
      shape("text", { x: CHART.left - 4, y: y(chance) + 4 }, `${100 * chance}%`),
    );
  }
  chart.append(shape("polyline", { points: points.map((x) => `${x.cx},${x.cy}`).join(" ") }));
  for (const point of points) chart.append(shape("circle", point));
  steps.forEach((step, n) => {
    const place = { x: CHART.left + band * n, y: CHART.top, width: band, height: CHART.height };
    const target = shape("rect", place, shape("title", {}, heading(step)));
    target.onclick = () => show(n);
    chart.append(target);
  });
}

// This gives a player's summary, and a button for each costly turn, which calls `open`.
function costliest(player, open, placeOf = () => "") {
  const links = player.costliest.map((turn) =>
    button(`${placeOf(turn)}${turn.number}. ${turn.played}: ${turn.cost}`, () => open(turn)),
  );
  return element("div", "", element("h3", "", player.name), element("p", "quiet", player.sentence), ...links);
}

function showHeader(title, aboutWords, notes, isSummary) {
  document.title = byId("title").textContent = title;
  byId("words").textContent = aboutWords.join(" ");
  byId("about").replaceChildren(...paragraphs(notes));
  byId("summary").hidden = !isSummary;
  byId("review").hidden = isSummary;
  byId("to-summary").hidden = isSummary || content.games.length === 1;
  window.scrollTo(0, 0);
}

function openGame(number, turnNumber) {
  game = content.games[number];
  steps = game.steps;
  showHeader(game.title, game.about_words, game.notes, false);
  byId("board").style.setProperty("--columns", game.columns);
  byId("costliest").replaceChildren(...game.players.map((x) => costliest(x, (turn) => goTo(turn.number - 1))));
  byId("turns").replaceChildren(...steps.slice(0, -1).map(scoresheetRow));
  byId("scoresheet").hidden = steps.length === 1;
  drawChart();
  const judged = steps.filter((step) => step.method != null);
  const first = judged.length === 1 ? steps.indexOf(judged[0]) : 0;
  show(turnNumber ? turnNumber - 1 : first);
}

function openSummary() {
  const aboutWords = new Set(content.games.flatMap((x) => x.about_words));
  showHeader(`A review of ${content.games.length} games`, [...aboutWords], [], true);
  const rows = content.players.map((x) => {
    const cells = [x.name, x.games, ...x.losses, x.bingos_found, x.bingos_missed, x.phonies];
    return element("tr", "", ...cells.map((cell) => element("td", "", cell)));
  });
  byId("players").replaceChildren(...rows);
  const label = (x, n) => `${n + 1}. ${x.title}, ${x.steps.at(-1).scores.join(" to ")} (${x.source})`;
  byId("games").replaceChildren(...content.games.map((x, n) => button(label(x, n), () => openGame(n))));
  const open = (turn) => openGame(turn.game, turn.number);
  const placeOf = (turn) => `Game ${turn.game + 1}, turn `;
  byId("costliest-of-all").replaceChildren(...content.players.map((x) => costliest(x, open, placeOf)));
}

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
document.onkeydown = (event) => {
  if (byId("review").hidden) return;
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  byId(KEYS[event.key]).click();
};
byId("first").onclick = () => show(0);
byId("back").onclick = () => show(current - 1);
byId("forward").onclick = () => show(current + 1);
byId("last").onclick = () => show(steps.length - 1);

byId("to-summary").onclick = openSummary;

if (content.games.length > 1) openSummary();
else openGame(0);
