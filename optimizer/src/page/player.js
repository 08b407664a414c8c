// Plays the clips that player.rs has put in the page, side by side on one clock.
// Lengths are in centimetres, with y upwards. Users' names only ever go in as text.

/**
 * @typedef {number[][]} Rings
 * @typedef {{name: string, colour: number[], chases: boolean, base: Rings}} Team
 * @typedef {{time: number, players: number[], counts: number[], items: number[][], score: string}} Shot
 * @typedef {{title: string, size: number[], radius: number, walls: Rings[], zones: [string, Rings][],
 *   teams: Team[], frames: Shot[], tags: [number, number[]][]}} Clip
 */

/** The numbers of one player in a shot: id, team, x, y, heading, frozen. */
const STRIDE = 6;
/** Faster than this many centimetres a second, a player has respawned and does not glide. */
const LEAP = 3000;
const POINTED = "M1.5 0L-1 1L-1 -1Z";
const BLUNT = "M1.45 0L.45 .72A.85 .85 0 1 1 .45 -.72Z";

/**
 * Adds an SVG element.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return parent.appendChild(element);
}

/**
 * Adds an HTML element.
 * @param {Element} parent
 * @param {string} tag
 */
function add(parent, tag, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

/** @param {Rings} rings */
const outline = (rings) => rings.map((ring) => `M${ring.join(" ")}Z`).join("");
/** @param {Team} team */
const colourOf = (team) => `rgb(${team.colour.join(" ")})`;

/**
 * Each player's numbers, by its id.
 * @param {Shot} shot
 */
function playersOf(shot) {
  /** @type {Map<number, number[]>} */
  const players = new Map();
  for (let at = 0; at < shot.players.length; at += STRIDE) {
    players.set(shot.players[at], shot.players.slice(at + 1, at + STRIDE));
  }
  return players;
}

/** One clip on the page. */
class Field {
  /**
   * @param {Element} parent
   * @param {Clip} clip
   */
  constructor(parent, clip) {
    const [width, height] = clip.size;
    const figure = add(parent, "figure");
    const caption = add(figure, "figcaption");
    add(caption, "b", clip.title);
    this.clip = clip;
    this.counts = clip.teams.map((team) => {
      const entry = add(caption, "span");
      add(entry, "i").style.background = colourOf(team);
      return entry.appendChild(document.createTextNode(""));
    });
    this.score = add(caption, "span");
    const crowding = Math.max(1, clip.frames[0].players.length / STRIDE / 60) ** 0.4;
    this.radius = Math.max(clip.radius, Math.max(width, height) / 70 / crowding);
    const margin = 2 * this.radius;
    const viewBox = `${-margin} ${-height - margin} ${width + 2 * margin} ${height + 2 * margin}`;
    const svg = draw(figure, "svg", { viewBox, role: "img", "aria-label": clip.title });
    this.ground = draw(svg, "g", { transform: "scale(1 -1)" });
    this.drawLevel();
    this.tags = draw(this.ground, "path", { class: "tag" });
    this.items = draw(this.ground, "path", { class: "item" });
    /** @type {Map<number, SVGElement>} */
    this.markers = new Map();
  }

  drawLevel() {
    const { size, zones, teams, walls } = this.clip;
    draw(this.ground, "path", { class: "ground", d: `M0 0H${size[0]}V${size[1]}H0Z` });
    for (const [name, rings] of zones) {
      const zone = draw(this.ground, "path", { class: "zone", d: outline(rings) });
      draw(zone, "title", {}).textContent = name;
    }
    for (const team of teams) {
      draw(this.ground, "path", {
        d: outline(team.base),
        fill: "none",
        stroke: colourOf(team),
        opacity: 0.4,
      });
    }
    draw(this.ground, "path", { class: "wall", d: walls.map(outline).join("") });
  }

  /** @param {number} time */
  show(time) {
    const { frames, teams, tags } = this.clip;
    const index = Math.max(
      0,
      frames.findLastIndex((shot) => shot.time <= time + 1e-6),
    );
    const [shot, next] = [frames[index], frames[index + 1] ?? frames[index]];
    this.showPlayers(shot, next, time);
    const arm = 0.6 * this.radius;
    const cross = `m${-arm} ${-arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
    const diamond = `m${arm} 0l${-arm} ${arm} ${-arm} ${-arm} ${arm} ${-arm}z`;
    const fallen = tags.filter(([when]) => when <= time);
    this.tags.setAttribute("d", fallen.map(([, at]) => `M${at.join(" ")}${cross}`).join(""));
    this.items.setAttribute("d", shot.items.map((at) => `M${at.join(" ")}${diamond}`).join(""));
    teams.forEach((team, at) => {
      this.counts[at].data = `${team.name} ${shot.counts[at]}`;
    });
    this.score.textContent = shot.score;
  }

  /**
   * @param {Shot} shot
   * @param {Shot} next
   * @param {number} time
   */
  showPlayers(shot, next, time) {
    const [present, later] = [playersOf(shot), playersOf(next)];
    const span = next.time - shot.time;
    for (const [id, marker] of this.markers) {
      if (!present.has(id)) {
        marker.remove();
        this.markers.delete(id);
      }
    }
    for (const [id, now] of present) {
      const [team, x, y, heading, frozen] = now;
      const [, toX, toY, toHeading] = later.get(id) ?? now;
      const glides = span > 0 && Math.hypot(toX - x, toY - y) < LEAP * span;
      const share = glides ? Math.max(0, time - shot.time) / span : 0;
      const turn = ((toHeading - heading + 540) % 360) - 180;
      const place = `${x + (toX - x) * share} ${y + (toY - y) * share}`;
      const marker = this.markers.get(id) ?? draw(this.ground, "path", { "data-player": id });
      this.markers.set(id, marker);
      marker.setAttribute(
        "transform",
        `translate(${place}) rotate(${heading + turn * share}) scale(${this.radius})`,
      );
      marker.setAttribute("d", this.clip.teams[team].chases ? POINTED : BLUNT);
      marker.setAttribute("fill", frozen ? "none" : colourOf(this.clip.teams[team]));
      marker.setAttribute("stroke", colourOf(this.clip.teams[team]));
    }
  }
}

/** @param {Clip[]} clips */
function start(clips) {
  const part = (/** @type {string} */ id) =>
    /** @type {HTMLInputElement} */ (document.getElementById(id));
  const [play, seek, speed, clock] = ["play", "seek", "speed", "time"].map(part);
  const fields = clips.map((clip) => new Field(part("fields"), clip));
  const end = Math.max(...clips.map((clip) => clip.frames[clip.frames.length - 1].time));
  let time = 0;
  /** The frame that has been asked for, or 0 while paused. */
  let request = 0;

  /** @param {number} wanted */
  function show(wanted) {
    time = Math.min(wanted, end);
    for (const field of fields) field.show(time);
    seek.value = String(time);
    clock.value = `${time.toFixed(1)} s`;
  }

  function pause() {
    cancelAnimationFrame(request);
    request = 0;
    play.textContent = "Play";
  }

  /** @param {number} before */
  function playOn(before) {
    play.textContent = "Pause";
    request = requestAnimationFrame((now) => {
      // A page that was hidden goes on from where it was.
      const passed = Math.min(Math.max(now - before, 0) / 1000, 0.25);
      show(time + passed * Number(speed.value));
      if (time < end) playOn(now);
      else pause();
    });
  }

  seek.max = String(end);
  seek.addEventListener("input", () => show(Number(seek.value)));
  play.addEventListener("click", () => {
    if (request) return pause();
    if (time === end) show(0);
    playOn(performance.now());
  });
  show(0);
}

const data = document.getElementById("clips");
if (data) start(JSON.parse(data.textContent ?? "[]"));
