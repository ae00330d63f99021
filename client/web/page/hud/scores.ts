import {playerColor} from "../draw/palette";
import type {Frame} from "../frame";
import {byId, list, make, paint, setText} from "./dom";

export function showScores({client, own}: Frame, isWanted: boolean): void {
  byId("scores").hidden = !isWanted;
  if (!isWanted) return;
  const {playerCount, rows} = client.scores();
  setText(
    byId("scores-title"),
    `${client.status.serverName} · ${playerCount} ${playerCount === 1 ? "player" : "players"}`,
  );
  const create = () => make("tr", "", make("td", "", make("b", "")), make("td", ""), make("td", ""));
  list(byId("score-rows"), rows, create, (element, row, [name, score, deaths]) => {
    paint(element, playerColor(row)).className = row.id === own?.id ? "own" : "";
    setText(name.children[0], row.name);
    setText(score, String(row.score));
    setText(deaths, String(row.deaths));
  });
}
