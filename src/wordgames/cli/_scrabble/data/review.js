"use strict";
// Whatever comes from the record is set as text, never as markup.
const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const steps = game.steps;
const COSTLIEST = 3;
const CHART = { left: 40, top: 8, width: 432, height: 124 };
const METHODS = {
  equity: "by equity",
  simulation: "by simulation",
  "pre-endgame": "as a pre-endgame",
  endgame: "as an endgame",
};
let current = 0;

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
const paragraphs = (texts = []) => texts.map((text) => element("p", "", text));
const isMistake = (step) => Boolean(step.marks?.includes("mistake"));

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
  else showBoard(step, alternative.laid, "laid other");
  [...byId("alternatives").rows].forEach((row, n) => row.classList.toggle("shown", n === chosen));
}

function alternativeRow(step, alternative, number) {
  const name = element("td", "", element("button", "", alternative.turn));
  if (alternative.note) name.append(element("span", "mark", alternative.note));
  const figures = [alternative.points, alternative.spread.toFixed(1), percent(alternative.win_chance)];
  const row = element("tr", alternative.note, name, ...figures.map((x) => element("td", "", x)));
  row.onclick = () => showAlternative(step, number);
  return row;
}

function heading(step) {
  if (!step.number) return "The end of the record";
  const turn = step.played ? `: ${step.played}, ${step.points}` : " to move";
  return `${step.number}. ${game.names[step.seat]}${turn}`;
}

function verdict(step) {
  if (!step.number || step.method == null) return "";
  if (!step.method) return "The record does not show the whole rack.";
  const sentences = [`Judged ${METHODS[step.method]}.`];
  if (step.after != null) {
    sentences.push(`Win chance ${percent(step.chance)} before, ${percent(step.after)} after.`);
  }
  const isBest = step.alternatives[0].note === "played";
  if (isBest) sentences.push("No better turn was found.");
  else if (step.loss != null && step.method !== "equity" && !isMistake(step)) {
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
  const marks = (step.marks ?? []).map((mark) => element("span", "mark fault", mark.replace("-", " ")));
  byId("scores").replaceChildren(...scores);
  byId("rack").replaceChildren(...(step.rack ?? []).map(([face, points]) => tile(face, points)));
  byId("place").textContent = step.number ? `Turn ${step.number}` : "End";
  byId("heading").replaceChildren(heading(step), ...marks);
  byId("verdict").textContent = verdict(step);
  byId("choices").hidden = !alternatives.length;
  byId("alternatives").replaceChildren(...alternatives.map((x, n) => alternativeRow(step, x, n)));
  byId("notes").replaceChildren(...paragraphs(step.notes));
  byId("unseen").textContent = unseen(step);
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("last").disabled = byId("forward").disabled = current === steps.length - 1;
  byId("chart").querySelectorAll("rect").forEach((x, n) => x.classList.toggle("shown", n === current));
  showAlternative(step, step.played ? alternatives.findIndex((x) => x.note === "played") : 0);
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

// Equity knows nothing of mistakes, so a review by it lists the points lost.
function costliest(name, seat) {
  const judged = steps.filter((step) => step.seat === seat && step.loss != null);
  const winsLost = (step) => (step.method === "equity" ? 0 : step.chance - step.after);
  const costly = judged.filter((step) => isMistake(step) || (step.method === "equity" && step.loss > 0));
  costly.sort((a, b) => winsLost(b) - winsLost(a) || b.loss - a.loss);
  const links = costly.slice(0, COSTLIEST).map((step) => {
    const cost = winsLost(step) >= 0.005 ? `${percent(winsLost(step))} of a win` : `${step.loss.toFixed(0)} points`;
    const link = element("button", "", `${step.number}. ${step.played}: ${cost}`);
    link.onclick = () => {
      show(step.number - 1);
      byId("board").scrollIntoView({ block: "nearest" });
    };
    return link;
  });
  if (!links.length) links.push(element("p", "quiet", judged.length ? "No clear mistake." : "Not judged."));
  return element("div", "", element("h3", "", name), ...links);
}

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
document.onkeydown = (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  byId(KEYS[event.key]).click();
};
byId("first").onclick = () => show(0);
byId("back").onclick = () => show(current - 1);
byId("forward").onclick = () => show(current + 1);
byId("last").onclick = () => show(steps.length - 1);

document.title = byId("title").textContent = game.title;
byId("about").replaceChildren(...paragraphs(game.notes));
byId("board").style.setProperty("--columns", game.columns);
byId("costliest").replaceChildren(...game.names.map(costliest));
drawChart();
const judged = steps.filter((step) => step.method != null);
show(judged.length === 1 ? steps.indexOf(judged[0]) : 0);
