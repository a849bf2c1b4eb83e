// Sends a record to be reviewed.

import { api, reasonFor } from "../shared/api.js";
import { find } from "../shared/dom.js";

const input = find("#record", HTMLInputElement);
const problem = find("#problem");

input.addEventListener("change", () => send(input.files?.[0]));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  send(event.dataTransfer?.files[0]);
});

/** @param {File | undefined} file */
async function send(file) {
  if (!file) return;
  problem.textContent = "";
  try {
    // One byte past the limit is enough to be refused.
    const start = file.slice(0, Number(input.dataset.kilobytes) * 1000 + 1);
    const body = new File([start], file.name, { lastModified: file.lastModified });
    const { id } = await api("POST", "/api/reviews", { body, repeatable: true });
    location.assign(`/review/${id}`);
  } catch (error) {
    problem.textContent = reasonFor(error);
  }
  input.value = "";
}
