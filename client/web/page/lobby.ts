// The card that is shown outside a match: the form, the progress of joining, and why it failed.
import type {Link, Status} from "zeno-client";
import {byId, setText} from "./hud/dom";
import {type Failure, SENTENCES} from "./sentences";

const form = byId("join");
const name = byId<HTMLInputElement>("name");
const password = byId<HTMLInputElement>("password");
const progress = byId<HTMLProgressElement>("progress");

export function showLobby(isShown: boolean): void {
  byId("lobby").hidden = !isShown;
}

export function showFailure(failure: Failure, detail: string): void {
  showLobby(true);
  byId("waiting").hidden = true;
  setText(byId("failure"), SENTENCES[failure]);
  setText(byId("failure-detail"), detail);
  if (failure === "password_needed" || failure === "wrong_password") byId("password-row").hidden = false;
}

/** Resolves with the link as the player has completed it. */
export async function askToJoin(link: Link): Promise<Link> {
  name.value = link.name ?? "";
  byId("waiting").hidden = true;
  form.hidden = false;
  (byId("password-row").hidden ? name : password).focus();
  await new Promise((resolve) => {
    form.onsubmit = (event) => resolve(event.preventDefault());
  });
  form.hidden = true;
  for (const id of ["failure", "failure-detail"]) setText(byId(id), "");
  showProgress();
  return {...link, name: name.value, password: password.value || link.password};
}

export function showProgress(status?: Readonly<Status>): void {
  byId("waiting").hidden = false;
  if (status?.serverName) setText(byId("server-name"), (document.title = status.serverName));
  if (status?.state !== "downloading" || status.mapBytes === 0) {
    progress.removeAttribute("value");
    return setText(byId("stage"), "Connecting…");
  }
  const kilobytes = (bytes: number) => Math.ceil(bytes / 1000).toLocaleString("en");
  progress.value = status.mapBytesReceived / status.mapBytes;
  setText(
    byId("stage"),
    `Downloading the map: ${kilobytes(status.mapBytesReceived)} of ${kilobytes(status.mapBytes)} kB`,
  );
}
