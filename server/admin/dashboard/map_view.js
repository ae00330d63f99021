const TEAM_COLORS = ["#ffd166", "#ff7b72", "#6cb6ff", "#5fd39a", "#d2a8ff"];
const MOST_LABELS = 48;
const MARK_COLOR = "#00e5ff";
const MARK_RADIUS = 12;
const MOST_ZOOM = 200;

/**
 * Higher ground is lighter, and slopes are lit from the top left.
 * @param {Picture} picture
 * @returns {HTMLCanvasElement}
 */
function shadeGround(picture) {
  const heights = Uint8Array.from(atob(picture.heights), (letter) => letter.charCodeAt(0));
  const image = new ImageData(picture.columns, picture.rows);
  const slopeOfOneStep = (picture.most[1] - picture.least[1]) / 254 / picture.cell;
  heights.forEach((height, index) => {
    if (height === 0) return;
    const rise = height - (heights[index - picture.columns - 1] || height);
    const light = 52 + height * 0.4 + 26 * Math.tanh(rise * slopeOfOneStep);
    image.data.set([light * 0.84, light, light * 1.2, 255], index * 4);
  });
  const ground = make("canvas", {width: picture.columns, height: picture.rows});
  ground.getContext("2d")?.putImageData(image, 0, 0);
  return ground;
}

/**
 * @param {CanvasRenderingContext2D} context @param {Path2D} path @param {number} color 0xRRGGBB
 * @param {{opacity: number, isDashed?: boolean}} style
 */
function drawFigure(context, path, color, {opacity, isDashed = false}) {
  context.save();
  context.fillStyle = context.strokeStyle = `#${color.toString(16).padStart(6, "0")}`;
  context.lineWidth = 2;
  context.setLineDash(isDashed ? [6, 6] : []);
  context.stroke(path);
  context.globalAlpha = opacity;
  context.fill(path);
  context.restore();
}

/** The map from above: x runs right and z runs down. */
class MapView {
  /** @type {(Picture & {ground: HTMLCanvasElement}) | undefined} */
  picture;
  /** @type {Positions} */
  positions = {players: [], arrows: [], movers: [], bubbles: []};
  /** @type {Map<number, string>} */
  names = new Map();
  /** The ids of the players to draw a ring around. @type {Set<number>} */
  marked = new Set();
  zoom = 1;
  center = {x: 0, z: 0};

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** Pixels to a metre. @returns {number} */
  get scale() {
    if (!this.picture) return 1;
    const {columns, rows, cell} = this.picture;
    return (this.zoom * Math.min(this.canvas.clientWidth / columns, this.canvas.clientHeight / rows)) / cell;
  }

  /** @param {Picture} picture */
  setPicture(picture) {
    this.picture = {...picture, ground: shadeGround(picture)};
    this.fit();
  }

  fit() {
    if (!this.picture) return;
    const {least, most} = this.picture;
    this.center = {x: (least[0] + most[0]) / 2, z: (least[2] + most[2]) / 2};
    this.zoom = 1;
    this.draw();
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.center = {x: this.center.x - right / this.scale, z: this.center.z - down / this.scale};
    this.draw();
  }

  /** Keeps what is at that pixel where it is. @param {number} factor @param {number} [x] @param {number} [y] */
  zoomBy(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const zoom = Math.min(this.zoom * factor, MOST_ZOOM);
    if (zoom <= 1) return this.fit();
    const shift = 1 - zoom / this.zoom;
    this.zoom = zoom;
    this.pan((x - this.canvas.clientWidth / 2) * shift, (y - this.canvas.clientHeight / 2) * shift);
  }

  /** @param {number} id */
  bringIntoView(id) {
    const found = this.positions.players.find((player) => player[0] === id);
    if (found && this.zoom > 1) this.center = {x: found[1], z: found[2]};
  }

  /** @returns {(x: number, z: number) => [number, number]} from metres to pixels */
  projection() {
    const {scale, center, canvas: {clientWidth: width, clientHeight: height}} = this;
    return (x, z) => [width / 2 + (x - center.x) * scale, height / 2 + (z - center.z) * scale];
  }

  /** @param {number} left @param {number} top @returns {number | undefined} the nearest one's id */
  playerNear(left, top) {
    const place = this.projection();
    return this.positions.players
      .map(([id, x, z]) => ({id, distance: Math.hypot(place(x, z)[0] - left, place(x, z)[1] - top)}))
      .filter(({distance}) => distance <= 2 * MARK_RADIUS)
      .sort((a, b) => a.distance - b.distance)[0]?.id;
  }

  draw() {
    if (!this.picture) return;
    this.canvas.classList.toggle("zoomed", this.zoom > 1);
    const context = freshContext(this.canvas);
    const place = this.projection();
    const {ground, least, cell} = this.picture;
    const cellPixels = cell * this.scale;
    context.drawImage(ground, ...place(least[0], least[2]), ground.width * cellPixels, ground.height * cellPixels);
    this.drawEntities(context, place);
    context.fillStyle = "#ffffff";
    for (const [x, z] of this.positions.arrows) context.fillRect(...place(x, z), 2, 2);
    this.drawPlayers(context, place);
  }

  /** @param {CanvasRenderingContext2D} context @param {(x: number, z: number) => [number, number]} place */
  drawPlayers(context, place) {
    const {clientWidth: width, clientHeight: height} = this.canvas;
    const inView = this.positions.players
      .map(([id, x, z, yaw, team]) => ({id, at: place(x, z), yaw, team}))
      .filter(({at}) => at[0] >= 0 && at[0] <= width && at[1] >= 0 && at[1] <= height);
    const marked = inView.filter(({id}) => this.marked.has(id));
    const isCrowded = inView.length > MOST_LABELS;
    for (const {at, yaw, team} of inView) this.drawPlayer(context, at, yaw, team, isCrowded ? 2.5 : 4.5);
    context.strokeStyle = MARK_COLOR;
    context.lineWidth = 3;
    for (const {at} of marked) {
      context.beginPath();
      context.arc(...at, MARK_RADIUS, 0, 2 * Math.PI);
      context.stroke();
    }
    for (const {id, at} of isCrowded ? marked.slice(0, MOST_LABELS) : inView) this.drawName(context, id, at, width);
  }

  /**
   * @param {CanvasRenderingContext2D} context @param {number} id @param {[number, number]} at
   * @param {number} width of the canvas
   */
  drawName(context, id, [x, y], width) {
    const name = this.names.get(id) ?? "";
    const gap = MARK_RADIUS + 4;
    const length = context.measureText(name).width;
    const left = x + gap + length <= width ? x + gap : Math.max(x - gap - length, 0);
    context.strokeStyle = "#10141a";
    context.fillStyle = "#e4e9f0";
    context.lineJoin = "round";
    context.strokeText(name, left, y + 4);
    context.fillText(name, left, y + 4);
  }

  /** @param {CanvasRenderingContext2D} context @param {(x: number, z: number) => [number, number]} place */
  drawEntities(context, place) {
    for (const {color, outline} of this.positions.movers) {
      const path = new Path2D();
      for (const corner of outline) path.lineTo(...place(...corner));
      path.closePath();
      drawFigure(context, path, color, {opacity: 0.45});
    }
    for (const {color, center, radius, seconds_until_start: wait} of this.positions.bubbles) {
      const path = new Path2D();
      path.arc(...place(...center), radius * this.scale, 0, 2 * Math.PI);
      drawFigure(context, path, color, wait > 0 ? {opacity: 0, isDashed: true} : {opacity: 0.2});
    }
  }

  /**
   * A drop that points where the player looks. A yaw of 0 looks along -z, and 90 along -x.
   * @param {CanvasRenderingContext2D} context @param {[number, number]} at
   * @param {number} yaw @param {number} team @param {number} radius
   */
  drawPlayer(context, [x, y], yaw, team, radius) {
    const facing = (-(yaw + 90) * Math.PI) / 180;
    context.fillStyle = TEAM_COLORS[team % TEAM_COLORS.length];
    context.beginPath();
    context.arc(x, y, radius, facing + Math.PI / 3, facing - Math.PI / 3);
    context.lineTo(x + 2 * radius * Math.cos(facing), y + 2 * radius * Math.sin(facing));
    context.fill();
  }
}
