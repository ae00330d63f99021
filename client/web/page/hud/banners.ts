// The top of the screen, and the tint of its edges: the mode's status texts, and what is happening to time.
import {AMBER, ICE, INK, RED} from "../draw/palette";
import type {Frame} from "../frame";
import {byId, list, make, paint, setText} from "./dom";

interface Banner {
  headline: string;
  detail: string;
  color: number;
}

function timeBanner(timeScale: number, isComing: boolean, detail: string): Banner {
  const percent = `${(100 * timeScale).toFixed(0)} %`;
  const coming = timeScale === 0 ? "Time is about to freeze" : `Time is about to slow to ${percent}`;
  const running = timeScale === 0 ? "Time is frozen" : `Time runs at ${percent}`;
  return {headline: isComing ? coming : running, detail, color: isComing ? AMBER : ICE};
}

function bannersOf(frame: Frame): Banner[] {
  const banners = frame.effects.map((effect) => {
    const caster = frame.players.find(({id}) => id === effect.caster);
    const by = caster ? ` by ${caster.name}${effect.casterExempt ? ", who is exempt" : ""}` : "";
    const isComing = effect.secondsUntilStart > 0;
    const when = isComing ? `in ${effect.secondsUntilStart.toFixed(1)}` : effect.secondsUntilEnd.toFixed(1);
    return timeBanner(
      effect.timeScale,
      isComing,
      `${frame.client.skills()[effect.skill]?.name ?? ""}${by} · ${when} s`,
    );
  });
  if (frame.timeScale < frame.worldTimeScale) banners.push(timeBanner(frame.timeScale, false, "in a bubble"));
  else if (banners.length === 0 && frame.worldTimeScale < 1)
    banners.push(timeBanner(frame.worldTimeScale, false, "set on the server"));
  if (frame.own?.alive === false) banners.push({headline: "Eliminated", detail: "waiting to respawn", color: RED});
  if (frame.client.status.state === "reconnecting")
    banners.push({headline: "Reconnecting", detail: "the server keeps your player for a while", color: AMBER});
  return banners;
}

function tintOf(frame: Frame, hurt: number): [color: number, opacity: number] {
  if (hurt > 0) return [RED, hurt];
  if (frame.own?.alive === false) return [INK, 1];
  if (frame.effects.some((effect) => effect.secondsUntilStart > 0)) return [AMBER, 0.8];
  return [ICE, 0.5 * (1 - frame.timeScale)];
}

export function showBanners(frame: Frame, hurt: number): void {
  setText(byId("match-text"), frame.client.matchText());
  setText(byId("own-text"), frame.client.ownText());
  const create = () => make("div", "panel", make("b", ""), make("span", ""));
  list(byId("banners"), bannersOf(frame), create, (element, banner, [headline, detail]) => {
    paint(element, banner.color);
    setText(headline, banner.headline);
    setText(detail, banner.detail);
  });
  const [color, opacity] = tintOf(frame, hurt);
  const vignette = paint(byId("vignette"), color);
  vignette.hidden = opacity === 0;
  vignette.style.opacity = opacity.toFixed(2);
}
