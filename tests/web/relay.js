import {createSocket} from "node:dgram";
import {once} from "node:events";

/** Passes UDP datagrams to a port on loopback and back, and loses a seeded share of them each way. */
export async function startRelay(t, serverPort, lossPercent) {
  const newWay = (seed) => ({seed, passed: 0, lost: 0});
  const [up, down] = [newWay(20011), newWay(70001)];
  function pass(way, socket, datagram, port, address) {
    way.seed = (way.seed * 48271) % 0x7fffffff;
    if (way.seed % 100 < lossPercent) return void way.lost++;
    way.passed++;
    socket.send(datagram, port, address);
  }

  const front = createSocket("udp4").bind(0, "127.0.0.1");
  const backs = new Map();
  front.on("message", (datagram, {port, address}) => {
    const sender = `${address}:${port}`;
    if (!backs.has(sender)) {
      const back = createSocket("udp4").bind(0, "127.0.0.1");
      backs.set(
        sender,
        back.on("message", (reply) => pass(down, front, reply, port, address)),
      );
    }
    pass(up, backs.get(sender), datagram, serverPort, "127.0.0.1");
  });
  t.after(() => [front, ...backs.values()].forEach((socket) => socket.close()));
  await once(front, "listening");
  return {server: `127.0.0.1:${front.address().port}`, up, down};
}
