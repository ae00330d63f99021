// One WebRTC connection to a server, as protocol/transport/browser/channels.h describes it.
import type {Address} from "./link.js";
import {channelsStates, ice} from "./structs.js";

type ChannelsState = (typeof channelsStates)[number];

const UNRELIABLE = 0;
const CHANNEL_COUNT = 3;
const CLOSING_LIMIT_MS = 2000;
/** Between two updates. A page cannot slow its sender down, so a server that passes this is cut off. */
const MOST_WAITING = 8192;
const MOST_WAITING_WITH_UNRELIABLE = 256;

export interface Message {
  channel: number;
  bytes: Uint8Array;
}

// The server is ICE-lite and its answer never varies, so no signalling is needed.
function answerFrom({host, port, fingerprint}: Address, offer: string): string {
  const mid = /^a=mid:(\S+)/m.exec(offer)?.[1] ?? "0";
  return [
    "v=0",
    "o=- 1 1 IN IP4 0.0.0.0",
    "s=-",
    "t=0 0",
    "a=ice-lite",
    `a=group:BUNDLE ${mid}`,
    "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
    "c=IN IP4 0.0.0.0",
    `a=mid:${mid}`,
    `a=ice-ufrag:${ice.ufrag}`,
    `a=ice-pwd:${ice.password}`,
    `a=fingerprint:sha-256 ${fingerprint.toUpperCase().replace(/..(?!$)/g, "$&:")}`,
    "a=setup:passive",
    `a=sctp-port:${ice.sctpPort}`,
    `a=candidate:1 1 udp 2130706431 ${host === "localhost" ? "127.0.0.1" : host} ${port} typ host`,
    "a=end-of-candidates",
    "",
  ].join("\r\n");
}

export class Channels {
  state: ChannelsState = "alive";
  readonly waiting: Message[] = [];
  readonly #connection = new RTCPeerConnection();
  readonly #channels: RTCDataChannel[] = [];
  readonly #onActivity: () => void;

  constructor(address: Address, onActivity: () => void) {
    this.#onActivity = onActivity;
    for (let id = 0; id < CHANNEL_COUNT; id++) {
      // Ordered, so that the server can acknowledge a lost input and keep the browser's congestion window open. It still
      // delivers each input at once, and sends its own messages unordered.
      const delivery = id === UNRELIABLE ? {maxRetransmits: 0} : {};
      const channel = this.#connection.createDataChannel("", {negotiated: true, id, ...delivery});
      channel.binaryType = "arraybuffer";
      channel.onmessage = ({data}) => this.#receive(id, data);
      channel.onclose = () => this.#end("closed");
      this.#channels.push(channel);
    }
    this.#connection.onconnectionstatechange = () => this.#connection.connectionState === "failed" && this.#end("failed");
    this.#negotiate(address).catch(() => this.#end("failed"));
  }

  async #negotiate(address: Address): Promise<void> {
    const offer = await this.#connection.createOffer();
    await this.#connection.setLocalDescription(offer);
    await this.#connection.setRemoteDescription({type: "answer", sdp: answerFrom(address, offer.sdp ?? "")});
  }

  #receive(channel: number, data: unknown): void {
    if (this.state !== "alive" || !(data instanceof ArrayBuffer)) return;
    if (this.waiting.length >= MOST_WAITING) return this.#end("failed");
    if (channel !== UNRELIABLE || this.waiting.length < MOST_WAITING_WITH_UNRELIABLE)
      this.waiting.push({channel, bytes: new Uint8Array(data)});
    this.#onActivity();
  }

  #end(state: ChannelsState): void {
    if (this.state !== "alive") return;
    // Browsers have no common event for a wrong fingerprint. It shows as DTLS failing on a path that works.
    const hasPath = ["connected", "completed"].includes(this.#connection.iceConnectionState);
    this.state = hasPath && this.#connection.connectionState === "failed" ? "rejected" : state;
    this.#onActivity();
  }

  send(id: number, bytes: Uint8Array<ArrayBuffer>): void {
    try {
      this.#channels[id].send(bytes);
    } catch {
      if (id !== UNRELIABLE) this.state = "failed";
    }
  }

  buffered(id: number): number {
    return this.#channels[id].bufferedAmount;
  }

  /** When it lingers, what was sent reliably has a while to arrive. */
  close(lingers: boolean): void {
    if (lingers && this.state === "alive") setTimeout(() => this.#connection.close(), CLOSING_LIMIT_MS);
    else this.#connection.close();
    this.state = "closed";
  }
}
