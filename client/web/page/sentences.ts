import type {Reason} from "zeno-client";

export type Failure = Reason | "no_graphics";

/** What a player is told, for each way of failing to join or to stay. */
export const SENTENCES: Record<Failure, string> = {
  no_graphics: "This browser cannot draw the game, because WebGL 2 is missing or turned off.",
  unsupported: "This browser cannot run the game. Try a recent version, with WebRTC turned on.",
  load_failed: "The game did not load. Check your connection, and try again.",
  bad_options: "This link is damaged or incomplete. Ask for it again.",
  unreachable: "The server did not answer. It may be down, or your network may block UDP.",
  wrong_key: "This is not the server that the link was made for. Ask for a new link.",
  wrong_version: "The server runs another version of the game than this page.",
  wrong_step: "The server runs another game than this page.",
  password_needed: "This server needs a password.",
  wrong_password: "That password is wrong.",
  bad_token: "This server lets players in by invitation, and this link holds no valid one. Ask for a new link.",
  banned: "You are banned from this server.",
  full: "The server is full. Try again in a while.",
  draining: "The server is about to close, and takes no new players.",
  no_spectators: "This server takes no spectators.",
  address_limit: "Too many players have joined from your network. Try again in a minute.",
  refused: "The server did not let you in.",
  server_stopped: "The server has stopped.",
  dropped: "The server removed you from the match.",
  lost: "The connection to the server was lost.",
  broken_server: "The server sent something that this page does not understand.",
  left: "You have left the match.",
};
