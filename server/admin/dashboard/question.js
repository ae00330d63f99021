// The question that comes before anything that removes people or resets the match.

const questionDialog = element("question", HTMLDialogElement);

/** The host answered no, or the question was withdrawn. */
class Cancellation extends Error {}

/**
 * Returns if the host agrees, and throws a Cancellation if not.
 * @param {{title: string, text: string, people?: Person[], answer: string}} question
 */
async function requireConsent({title, text, people = [], answer}) {
  // An action that first asks the server something may find that another's question has opened meanwhile.
  if (questionDialog.open) throw new Cancellation();
  show("question-title", title);
  show("question-text", text);
  show("question-yes", answer);
  element("question-people", HTMLElement).replaceChildren(...people.map((one) => make("li", {}, personText(one))));
  questionDialog.returnValue = "";
  questionDialog.showModal();
  await new Promise((resume) => questionDialog.addEventListener("close", resume, {once: true}));
  if (questionDialog.returnValue !== "yes") throw new Cancellation();
}

function withdrawQuestion() {
  questionDialog.close();
}
