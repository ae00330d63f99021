import {loadZeno, parseLink} from "zeno-client";

const zeno = await loadZeno();
const client = await zeno.connect({...parseLink(), name: "Ada"});
client.on("death", (event) => console.log(`${event.otherName} killed ${event.name}`));

requestAnimationFrame(function frame() {
  client.setControls({moveX: 0, moveZ: -1, yawDegrees: 0, pitchDegrees: 0, run: false, buttons: 0});
  client.update();
  const self = client.self();
  if (self?.player.moving) document.title = `${self.player.name} is moving`;
  requestAnimationFrame(frame);
});
