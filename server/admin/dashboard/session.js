// Signing in and out. A token is tried before it is kept, so a wrong one disturbs nothing.

const tokenBox = element("token", HTMLInputElement);
const sessionButton = element("session-button", HTMLButtonElement);

/** @param {string | null} token */
function useToken(token) {
  if (token === null) {
    sessionStorage.removeItem(TOKEN_KEY);
    forgetPanels();
  } else {
    sessionStorage.setItem(TOKEN_KEY, token);
  }
  connection.awaitsToken = false;
  tokenBox.hidden = tokenBox.disabled = token !== null;
  sessionButton.textContent = token === null ? "Sign in" : "Sign out";
  document.body.classList.toggle("signed-in", token !== null);
  for (const controls of document.querySelectorAll("fieldset")) controls.disabled = token === null;
}

async function signIn() {
  const token = tokenBox.value.trim();
  if (!/^[!-~]+$/.test(token)) throw new Error("the admin token is wrong");
  await request("GET", "bans", {token, waitMs: SLOW_REPLY_MS});
  tokenBox.value = "";
  sessionButton.focus();
  useToken(token);
  announce("");
  return "Signed in.";
}

async function signOut() {
  useToken(null);
  return "Signed out.";
}

onAction(element("session", HTMLFormElement), () => (savedToken() === null ? signIn() : signOut()));
