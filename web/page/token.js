// The bearer token of a gateway that wants one.

import { field, form, h } from "./dom.js";
import { recall, remember } from "./memory.js";

/** @type {Promise<void> | null} */
let asking = null;

export const currentToken = () => recall("token");

/**
 * Resolves when there may be a better token. Requests that are refused together share one question.
 * @param {string} refused The token that was sent, or "".
 */
export async function askForToken(refused) {
  if (refused !== currentToken()) return;
  remember("token", "");
  asking ??= ask(refused !== "").finally(() => {
    asking = null;
  });
  await asking;
}

/** @param {boolean} wasWrong */
async function ask(wasWrong) {
  const input = h("input", {
    type: "password",
    required: true,
    autocomplete: "current-password",
    pattern: "\\s*[!-~]+\\s*",
    title: "ASCII without spaces",
  });
  const keep = () => {
    remember("token", input.value.trim());
    dialog.close();
  };
  const dialog = h(
    "dialog",
    { "aria-labelledby": "token-title" },
    form(
      keep,
      { class: "stack" },
      h("h1", { id: "token-title" }, "This gateway needs a token"),
      h("p", { class: "muted" }, "Whoever runs it has one. It is kept until you close this tab."),
      field("Token", input),
      wasWrong && h("p", { class: "notice bad", role: "alert" }, "That token is wrong."),
      h("div", { class: "row end" }, h("button", { class: "primary" }, "Unlock")),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
}
