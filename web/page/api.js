// Asking the server.

import { lang, say } from "./words.js";

/** @import { Answers } from "./types.js" */

/**
 * It fails with the server's reason for a refusal.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} question A file goes as it is.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(name, question, signal) {
  const request = { method: "POST", body: question instanceof Blob ? question : JSON.stringify(question), signal };
  const response = await fetch(`api/${name}?lang=${lang()}`, request).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Error(
      say(
        "the server does not answer: is oudler web still running?",
        "le serveur ne répond pas : oudler web tourne-t-il encore ?",
      ),
    );
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
