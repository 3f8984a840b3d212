"use strict";
const byId = (id) => document.getElementById(id);
const model = JSON.parse(byId("model").textContent);
const form = byId("form");
const field = (name) => form.elements.namedItem(name);
const asked = model.questions.filter((question) => question.kind !== "formula");
// A smaller change in log-odds is not worth a reader's attention.
const LEAST_DRIVER = 0.1;
let units = "us";

// The model. An answer that is not known is null.

const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "**": (a, b) => a ** b,
};

function evaluate(formula, answers) {
  if (!Array.isArray(formula)) return typeof formula === "string" ? answers[formula] : formula;
  const [left, right] = formula.slice(1).map((part) => evaluate(part, answers));
  return left === null || right === null ? null : OPERATORS[formula[0]](left, right);
}

function isKnown(term, answer) {
  return answer !== null && (!term.levels || term.levels.includes(answer));
}

function lookUp(term, answer) {
  if (!isKnown(term, answer)) return term.unknown;
  const { levels, knots, values } = term;
  if (levels) return values[levels.indexOf(answer)];
  const above = knots.findIndex((knot) => knot > Number(answer));
  if (above <= 0) return values[above === 0 ? 0 : values.length - 1];
  const along = (Number(answer) - knots[above - 1]) / (knots[above] - knots[above - 1]);
  return values[above - 1] + along * (values[above] - values[above - 1]);
}

function assess(answers) {
  const lacks = (feature) => !isKnown(model.tables[0][feature], answers[feature]);
  const table = model.tables[model.optional.reduce((index, feature, bit) => index + lacks(feature) * 2 ** bit, 0)];
  const terms = Object.entries(table).map(([feature, term]) => ({ feature, size: lookUp(term, answers[feature]) }));
  const logOdds = terms.reduce((sum, term) => sum + term.size, model.intercept);
  const risk = 1 / (1 + Math.exp(-model.calibration.intercept - model.calibration.slope * logOdds));
  return { risk, known: terms.filter((term) => !lacks(term.feature)), isComplete: !Object.keys(table).some(lacks) };
}

// Reading the form.

const fieldsetOf = (question) => byId(`question-${question.answer}`);

function boxesOf(question) {
  const system = question.boxes.any ? "any" : units;
  return question.boxes[system].map(([unit, size], place) => {
    return { unit, size, input: field(`${question.answer}-${system}-${place + 1}`) };
  });
}

// In the model's unit: null if nothing is typed, and NaN if it is no number.
function typedNumber(question) {
  const boxes = boxesOf(question);
  const texts = boxes.map((box) => box.input.value.trim().replace(",", "."));
  if (texts.every((text) => text === "")) return null;
  if (!texts.every((text) => /^\d*\.?\d*$/.test(text))) return NaN;
  // With feet given, 12 inches or more is a slip.
  if (Number(texts[0]) > 0 && boxes[1] && Math.round(texts[1] * boxes[1].size * 100) >= boxes[0].size * 100) return NaN;
  return boxes.reduce((sum, box, place) => sum + Number(texts[place]) * box.size, 0);
}

// A number as it goes into the boxes, such as feet and inches. `round` settles the last box.
function inBoxes(number, boxes, round) {
  const last = boxes.at(-1).size;
  const total = round(number / last);
  if (boxes.length === 1) return [total];
  const perFirst = Math.round(boxes[0].size / last);
  return [Math.floor(total / perFirst), round(total % perFirst)];
}

function rangeError(question) {
  const boxes = boxesOf(question);
  const inWords = (parts) => parts.map((part, place) => `${part} ${boxes[place].unit}`).join(" ");
  const [low, high] = [inBoxes(question.low, boxes, Math.ceil), inBoxes(question.high, boxes, Math.floor)];
  return `Enter a number from ${inWords(low)} to ${inWords(high)}, or choose "Don't know".`;
}

const isSkipped = ({ skipped_when: when }) => when !== null && field(when[0])?.value === when[1];
const isInRange = (number, question) => number >= question.low && number <= question.high;

function readAnswer(question) {
  if (isSkipped(question)) return { value: 0 };
  if (question.kind === "choice") {
    const chosen = fieldsetOf(question).querySelector(":checked");
    if (chosen) return { value: chosen.value || null };
    return question.is_optional ? { value: null } : { error: "Choose an answer." };
  }
  const number = typedNumber(question);
  if (field(`${question.answer}-unknown`).checked || (number === null && question.is_optional)) return { value: null };
  return number !== null && isInRange(number, question) ? { value: number } : { error: rangeError(question) };
}

// The answers, or null after marking what is wrong.
function readAnswers() {
  const answers = {};
  const errors = new Map();
  for (const question of asked) {
    const { value = null, error } = readAnswer(question);
    answers[question.answer] = value;
    if (error) errors.set(question, error);
  }
  for (const question of model.questions.filter((each) => each.kind === "formula")) {
    const value = (answers[question.answer] = evaluate(question.formula, answers));
    if (value === null || isInRange(value, question)) continue;
    const parts = question.formula.flat(Infinity);
    for (const part of asked.filter((each) => parts.includes(each.answer))) errors.set(part, question.help);
  }
  for (const question of asked) fieldsetOf(question).querySelector(".error").textContent = errors.get(question) ?? "";
  if (errors.size === 0) return answers;
  const first = fieldsetOf(asked.find((question) => errors.has(question)));
  first.querySelector("label:not([hidden]) input:enabled").focus();
  first.scrollIntoView({ block: "center" });
  return null;
}

// Showing the page.

function switchUnits() {
  const convertible = asked.filter((question) => question.kind === "number" && !question.boxes.any);
  const numbers = convertible.map(typedNumber);
  units = field("units").value;
  convertible.forEach((question, place) => {
    const boxes = boxesOf(question);
    const parts = numbers[place] ? inBoxes(numbers[place], boxes, (part) => Math.round(part * 10) / 10) : [];
    boxes.forEach((box, at) => (box.input.value = parts[at] ?? ""));
    fieldsetOf(question).querySelector(".error").textContent = "";
  });
}

function refresh() {
  if (field("units").value !== units) switchUnits();
  const gates = [...form.querySelectorAll(".gate")];
  const answerTo = (gate) => gate.querySelector(":checked")?.value;
  for (const gate of gates) gate.querySelector(".warning").hidden = answerTo(gate) !== "yes";
  byId("questions").hidden = !gates.every((gate) => answerTo(gate) === "no");
  for (const box of form.querySelectorAll(".box")) {
    box.hidden = ![units, "any"].includes(box.dataset.units);
    box.control.disabled = box.parentElement.querySelector("[type=checkbox]").checked;
  }
  for (const question of asked) fieldsetOf(question).hidden = isSkipped(question);
  // A figure must never stand beside answers that it was not made from.
  byId("result").hidden = true;
  delete byId("result").dataset.risk;
}

function listDrivers(id, terms, answers) {
  const lines = model.questions
    .filter((question) => !isSkipped(question))
    .map((question) => ({ question, size: terms.find((term) => term.feature === question.answer)?.size ?? 0 }))
    .filter(({ size }) => Math.abs(size) >= LEAST_DRIVER)
    .sort((a, b) => Math.abs(b.size) - Math.abs(a.size))
    .map(({ question }) => {
      const choice = question.choices.find(([value]) => value === answers[question.answer]);
      return choice ? `${question.label}: ${choice[1]}` : question.label;
    });
  const item = (textContent) => Object.assign(document.createElement("li"), { textContent });
  byId(id).replaceChildren(...(lines.length ? lines : ["Nothing stands out"]).map(item));
}

function showResult(answers) {
  const { risk, known, isComplete } = assess(answers);
  const result = byId("result");
  const average = Number(result.dataset.population);
  const percent = (share) => (share < 0.001 ? "under 0.1%" : `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`);
  byId("in-100").textContent = risk < 0.01 ? "Fewer than 1 in 100" : `About ${Math.round(100 * risk)} in 100`;
  for (const [name, share] of Object.entries({ your: risk, average })) {
    byId(`${name}-risk`).textContent = percent(share);
    byId(`${name}-bar`).style.width = `${(100 * share) / Math.min(1, Math.max(1.25 * risk, 4 * average))}%`;
  }
  byId("unknowns").hidden = isComplete;
  byId("raised").hidden = risk < model.threshold;
  byId("not-raised").hidden = risk >= model.threshold;
  listDrivers("raising", known.filter((term) => term.size > 0), answers);
  listDrivers("lowering", known.filter((term) => term.size < 0), answers);
  result.dataset.risk = risk;
  result.hidden = false;
  result.focus();
}

form.addEventListener("input", (event) => {
  event.target.closest("fieldset").querySelector(".error")?.replaceChildren();
  refresh();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const answers = byId("questions").hidden ? null : readAnswers();
  if (answers) showResult(answers);
});
refresh();
