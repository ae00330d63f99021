// Joins the server that the link names, plays until the match ends, and offers to join again.
import {type Link, type Zeno, ZenoError, loadZeno, parseLink} from "zeno-client";
import {Stage} from "./draw/stage";
import {play} from "./game";
import {byId} from "./hud/dom";
import {askToJoin, showFailure, showLobby, showProgress} from "./lobby";

function explain(error: unknown): void {
  if (!(error instanceof ZenoError)) throw error;
  showFailure(error.reason, error.message);
}

async function joinAndPlay(loading: Promise<Zeno>, stage: Stage, link: Link): Promise<void> {
  const client = await (await loading).connect({...link, onProgress: showProgress});
  Object.assign(window, {zeno: client}); // to look at from the browser's console
  showProgress(client.status);
  showLobby(false);
  explain(await play(client, stage, link.spectate ?? false));
}

async function main(): Promise<void> {
  let link = parseLink();
  // It loads while the player types. A failure is shown once they try to join.
  let loading = loadZeno();
  loading.catch(() => {});
  let stage: Stage;
  try {
    stage = new Stage(byId("view"));
  } catch {
    return showFailure("no_graphics", "");
  }
  if (!link.name) link = await askToJoin(link);
  for (;;) {
    await joinAndPlay(loading, stage, link).catch(explain);
    link = await askToJoin(link);
    loading = loading.catch(() => loadZeno());
  }
}

// A browser does not load the page again for a link that differs only in its fragment.
addEventListener("hashchange", () => location.reload());
main().catch(explain);
