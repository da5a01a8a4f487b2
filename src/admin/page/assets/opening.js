// Runs the dialog that opens a contest.

import { byId } from "./draw.js";
import { closeDialogs, onSubmit } from "./parts.js";
import { send } from "./requests.js";
import { ask, latest } from "./server.js";

const MINUTE = 60;
const DAY = 24 * 60 * MINUTE;

/** Each ready choice fills the fields, and adds rules of its own. @type {Record<string, {fields: object, rules: object}>} */
const KINDS = {
  class: { fields: { lairs: 5, quests: 1, time: 20, unit: MINUTE }, rules: {} },
  heat: { fields: {}, rules: {} },
  bots: { fields: { lairs: 200, quests: 0, time: 5, unit: MINUTE }, rules: { tiebreak: "turns" } },
  week: { fields: { lairs: 5, quests: 1, time: 7, unit: DAY }, rules: { tiebreak: "turns", is_drop_in: true } },
};

const opening = /** @type {HTMLDialogElement} */ (byId("opening"));
const form = /** @type {HTMLFormElement} */ (opening.querySelector("form"));

/** @returns {void} */
export function showOpening() {
  const { groups, past } = latest();
  form.reset();
  form.group.replaceChildren(new Option("Anybody", ""), ...groups.map(({ name }) => new Option(`Only ${name}`, name)));
  form.earlier.replaceChildren(...past.map(({ id, name }) => new Option(name, String(id))));
  /** @type {HTMLInputElement} */ (form.querySelector("[value=heat]")).disabled = past.length === 0;
  form.querySelector(".refusal")?.replaceChildren();
  showKind();
  showWhoCannotEnter();
  opening.showModal();
}

/** @returns {void} */
function showKind() {
  const kind = form.kind.value;
  for (const [name, value] of Object.entries(KINDS[kind].fields)) form[name].value = value;
  byId("repeating").hidden = kind !== "week";
  for (const label of form.querySelectorAll("label")) {
    label.hidden = label.dataset.for === (kind === "heat" ? "new" : "heat");
    // A field that cannot be seen must not keep the form from being sent.
    if (label.dataset.for) label.control?.toggleAttribute("disabled", label.hidden);
  }
}

/** @returns {Promise<void>} */
async function showWhoCannotEnter() {
  const choice = () => JSON.stringify([form.kind.value, form.earlier.value, form.group.value]);
  const asked = choice();
  byId("cannot-enter").textContent = "";
  if (form.kind.value !== "heat") return;
  const who_has_seen = { contest: { id: Number(form.earlier.value) }, group: form.group.value || null };
  // If the contest or the class has gone, opening says so.
  const answer = await ask({ contest: { who_has_seen } }).catch(() => null);
  if (choice() === asked) byId("cannot-enter").textContent = answer?.said?.text ?? "";
}

/**
 * @param {Record<string, string>} fields
 * @returns {object} Returns the part of the request that chooses the dungeons and the time.
 */
function gamesOf({ kind, earlier, lairs, quests, time, unit }) {
  if (kind === "heat") return { same_as: { id: Number(earlier) } };
  return { lairs: Number(lairs), quests: Number(quests), seconds: Number(time) * Number(unit) };
}

form.querySelector("fieldset")?.addEventListener("change", showKind);
for (const part of [form.querySelector("fieldset"), form.earlier, form.group]) {
  part.addEventListener("change", showWhoCannotEnter);
}
byId("not-now").onclick = closeDialogs;
onSubmit(form, (fields) => {
  const open = { name: fields.title, group: fields.group || null, ...gamesOf(fields), ...KINDS[fields.kind].rules };
  const is_repeated = fields.kind === "week" && Boolean(fields.repeat);
  return send({ contest: { open: { ...open, is_repeated } } });
});
