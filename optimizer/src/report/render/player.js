// Plays the clips that player.rs has put in the page, side by side on one clock.
// Lengths are in centimetres, with y upwards. Users' names only ever go in as text.

/**
 * @typedef {number[][]} Rings
 * @typedef {{name: string, colour: string, outline: Rings, flies: boolean}} Thing
 * @typedef {{name: string, colour: string, chases: boolean, base: Rings, cone: number[] | null}} Team
 * @typedef {{clear: boolean, outline: Rings}} Door
 * @typedef {{time: number, place: number[], by: number, direct: boolean, reach: number}} Blow
 * @typedef {{time: number, players: number[], counts: number[], items: number[][], doors: number[],
 *   score: string}} Shot
 * @typedef {{title: string, size: number[], radius: number, walls: Rings[], zones: Thing[],
 *   items: Thing[], doors: Door[], actions: string[], blows: Blow[], teams: Team[],
 *   bar: string | null, frames: Shot[],
 *   events: [number, string, number[]][], outcome: string}} Clip
 * @typedef {{clips: Clip[], note: string}} Scene
 * @typedef {Record<string, string | number>} Attributes
 */

/** The numbers of one player in a shot: id, team, x, y, heading, frozen, bar, actions, ready. */
const STRIDE = 9;
/** Seconds for which a blow shows. */
const BLOW = 0.5;
/** With more players than this, cones and cooldowns would hide them. */
const MOST_ADORNED = 60;
/** Faster than this many centimetres a second, a player has respawned and does not glide. */
const LEAP = 3000;
// Shapes are about 1 in radius.
const POINTED = "M1.5 0L-1 1L-1 -1Z";
const BLUNT = "M1.45 0L.45 .72A.85 .85 0 1 1 .45 -.72Z";
const DIAMOND = "M1 0L0 1L-1 0L0 -1Z";
const BALL = "M-.6 0A.6 .6 0 1 0 .6 0A.6 .6 0 1 0 -.6 0";
const SPARK =
  "M1 0H1.6M-1 0H-1.6M0 1V1.6M0 -1V-1.6M.7 .7l.4 .4M-.7 .7l-.4 .4M.7 -.7l.4 -.4M-.7 -.7l-.4 -.4";
const PATCH = "M-1.2 -1H1.2V1H-1.2Z";
const CROSS = "M-.7 -.7L.7 .7M-.7 .7L.7 -.7";
const EVENT_SHAPES = [
  "M-.7 0A.7 .7 0 1 0 .7 0A.7 .7 0 1 0 -.7 0",
  "M-.9 0H.9M0 -.9V.9",
  "M-.6 -.6H.6V.6H-.6Z",
  "M-.8 -.6H.8L0 .8Z",
  "M-.8 .6H.8L0 -.8Z",
];
const EVENT_COLOURS = ["#009e73", "#bb5cd6", "#d4a500", "#db448d", "#209996", "#a6764c", "#8566e0"];
/** Events with these names get a cross, which a reader takes for a loss. */
const LOSSES = ["tagged", "died", "dead", "killed", "eaten"];

/**
 * Adds an SVG element.
 * @param {Element} parent
 * @param {string} tag
 * @param {Attributes} attributes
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

/**
 * Adds a shape as large as a letter, for a key.
 * @param {Element} parent
 * @param {Attributes} look
 */
function sample(parent, look) {
  const svg = draw(parent, "svg", { viewBox: "-1.6 -1.6 3.2 3.2", "aria-hidden": "true" });
  draw(svg, "path", { ...look, transform: "scale(1 -1)" });
}

/** @param {Rings} rings */
const outline = (rings) => rings.map((ring) => `M${ring.join(" ")}Z`).join("");

/** @param {string} id */
const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

// How each kind of thing looks, on the field and in the key alike.
const looks = {
  player: (/** @type {Team} */ team, isFrozen = false) => ({
    d: team.chases ? POINTED : BLUNT,
    fill: isFrozen ? "none" : team.colour,
    stroke: team.colour,
  }),
  zone: (/** @type {Thing} */ zone) => ({ class: "zone", fill: zone.colour, stroke: zone.colour }),
  base: (/** @type {string} */ colour) => ({ class: "base", stroke: colour }),
  item: (/** @type {Thing} */ item) => ({
    class: "item",
    d: item.flies ? BALL : DIAMOND,
    fill: item.colour,
  }),
  door: (solidity = 1) => ({ class: "door", "fill-opacity": solidity }),
  cone: (/** @type {string} */ colour) => ({ fill: colour, opacity: 0.2 }),
  blow: (/** @type {string} */ colour) => ({ class: "blow", stroke: colour, fill: colour }),
};

/**
 * A shape and a colour for each kind of event in some clips, by its name.
 * @param {Clip[]} clips
 */
function eventLooks(clips) {
  const names = [...new Set(clips.flatMap((clip) => clip.events.map((event) => event[1])))].sort();
  const loss = LOSSES.find((name) => names.includes(name));
  /** @type {Map<string, Attributes>} */
  const found = new Map();
  if (loss) found.set(loss, { class: "event", d: CROSS, stroke: "currentColor" });
  for (const [index, name] of names.filter((name) => name !== loss).entries()) {
    const d = EVENT_SHAPES[index % EVENT_SHAPES.length];
    found.set(name, { class: "event", d, stroke: EVENT_COLOURS[index % EVENT_COLOURS.length] });
  }
  return found;
}

/**
 * Says what everything on the fields is, apart from the teams, which each field counts.
 * @param {Clip[]} clips
 * @param {Map<string, Attributes>} events
 */
function showKey(clips, events) {
  /** @type {Map<string, Attributes>} */
  const entries = new Map();
  for (const clip of clips) {
    if (clip.walls.length) entries.set("wall", { class: "wall", d: PATCH });
    if (clip.teams.some((team) => team.base.length)) {
      entries.set("where a team starts", { ...looks.base("currentColor"), d: PATCH });
    }
    for (const zone of clip.zones) entries.set(zone.name, { ...looks.zone(zone), d: PATCH });
    for (const item of clip.items) entries.set(item.name, looks.item(item));
    if (clip.doors.some((door) => !door.clear))
      entries.set("door, faint while open", { ...looks.door(), d: PATCH });
    if (clip.doors.some((door) => door.clear))
      entries.set("fence", { ...looks.door(0.2), d: PATCH });
    if (clip.teams.some((team) => team.cone))
      entries.set("sight", { ...looks.cone("currentColor"), d: "M-1.4 0L1.4 1.2V-1.2Z" });
    if (clip.blows.length)
      entries.set("struck, in the striker's colour", { ...looks.blow("currentColor"), d: SPARK });
    if (clip.actions.length)
      entries.set("an action that is ready", { fill: "currentColor", d: BALL });
    if (clip.bar) entries.set(clip.bar, { class: "meter", d: "M-1.4 0H1.4", stroke: "#009e73" });
    const isFrozen = (/** @type {number} */ value, /** @type {number} */ at) =>
      at % STRIDE === 5 && value === 1;
    if (clip.frames.some((shot) => shot.players.some(isFrozen))) {
      entries.set("frozen", { d: BLUNT, fill: "none", stroke: "currentColor" });
    }
  }
  for (const [name, look] of events) entries.set(`${name} here`, look);
  part("key").replaceChildren();
  for (const [name, look] of entries) {
    const entry = add(part("key"), "li");
    sample(entry, look);
    entry.append(name);
  }
}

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

/**
 * The outline of what can be seen from a point, through a cone round a heading.
 * @param {Rings} rings of all that hides what is behind it
 * @param {number[]} eye its x, its y and its heading
 * @param {number[]} cone
 */
function sightOutline(rings, [x, y, heading], [degrees, range]) {
  const corners = [`M${x} ${y}`];
  for (let turn = -degrees / 2; turn <= degrees / 2 + 0.1; turn += degrees / 24) {
    const alongX = Math.cos(((heading + turn) * Math.PI) / 180);
    const alongY = Math.sin(((heading + turn) * Math.PI) / 180);
    let reach = range;
    for (const ring of rings) {
      for (let at = 0; at < ring.length; at += 2) {
        const next = (at + 2) % ring.length;
        const [fromX, fromY, toX, toY] = [
          ring[at] - x,
          ring[at + 1] - y,
          ring[next] - x,
          ring[next + 1] - y,
        ];
        const fromLeft = alongX * fromY - alongY * fromX;
        const toLeft = alongX * toY - alongY * toX;
        const distance = (fromX * toY - fromY * toX) / (toLeft - fromLeft);
        if (fromLeft < 0 !== toLeft < 0 && distance >= 0) reach = Math.min(reach, distance);
      }
    }
    corners.push(`${x + alongX * reach} ${y + alongY * reach}`);
  }
  return `${corners.join("L")}Z`;
}

/** One clip on the page. */
class Field {
  /**
   * @param {Element} parent
   * @param {Clip} clip
   * @param {Map<string, Attributes>} events
   */
  constructor(parent, clip, events) {
    const [width, height] = clip.size;
    const figure = add(parent, "figure");
    const caption = add(figure, "figcaption");
    add(caption, "b", clip.title);
    this.clip = clip;
    this.end = clip.frames[clip.frames.length - 1].time;
    const counts = add(caption, "ul");
    counts.className = "key";
    this.counts = clip.teams.map((team) => {
      const entry = add(counts, "li");
      sample(entry, looks.player(team));
      return entry.appendChild(document.createTextNode(""));
    });
    this.score = add(caption, "small");

    const crowding = Math.max(1, clip.frames[0].players.length / STRIDE / 60) ** 0.4;
    this.radius = Math.max(clip.radius, Math.max(width, height) / 70 / crowding);
    const margin = 2 * this.radius;
    const viewBox = `${-margin} ${-height - margin} ${width + 2 * margin} ${height + 2 * margin}`;
    const svg = draw(figure, "svg", { viewBox, role: "img", "aria-label": clip.title });
    this.outcome = add(figure, "p", clip.outcome.replace(/ s$/, "\u00a0s"));
    this.outcome.className = "outcome";
    this.ground = draw(svg, "g", { transform: "scale(1 -1)" });
    this.drawLevel();
    this.events = clip.events.map(([, name, [x, y]]) =>
      draw(this.ground, "path", { ...events.get(name), transform: this.at(x, y) }),
    );
    this.doors = clip.doors.map((door) =>
      draw(this.ground, "path", { ...looks.door(), d: outline(door.outline) }),
    );
    /** Cones, cooldowns and blows, which are drawn anew each time. */
    this.passing = draw(this.ground, "g", {});
    /** @type {Map<number, {team: Team, x: number, y: number}>} */
    this.places = new Map();
    this.players = draw(this.ground, "g", {});
    this.items = draw(this.ground, "g", {});
    /** @type {Map<number, {body: SVGElement, bar: SVGElement | null}>} */
    this.markers = new Map();
  }

  /**
   * The transform that puts a shape on the field.
   * @param {number} x
   * @param {number} y
   */
  at(x, y, heading = 0) {
    return `translate(${x} ${y}) rotate(${heading}) scale(${this.radius})`;
  }

  drawLevel() {
    const { size, zones, teams, walls } = this.clip;
    draw(this.ground, "path", { class: "ground", d: `M0 0H${size[0]}V${size[1]}H0Z` });
    for (const zone of zones) {
      const patch = draw(this.ground, "path", { ...looks.zone(zone), d: outline(zone.outline) });
      draw(patch, "title", {}).textContent = zone.name;
    }
    for (const team of teams) {
      draw(this.ground, "path", { ...looks.base(team.colour), d: outline(team.base) });
    }
    draw(this.ground, "path", { class: "wall", d: walls.map(outline).join("") });
  }

  /** @param {number} time */
  show(time) {
    const { frames, teams, events, items } = this.clip;
    const hasCome = (/** @type {number} */ moment) => moment <= time + 1e-4;
    const index = Math.max(
      0,
      frames.findLastIndex((shot) => hasCome(shot.time)),
    );
    const shot = frames[index];
    const next = frames[index + 1] ?? shot;
    this.passing.replaceChildren();
    this.showPlayers(shot, next, time);
    this.showBlows(time);
    for (const [at, door] of this.doors.entries()) {
      const solidity = [1, 0.4, 0.08][Math.ceil(shot.doors[at]) + Math.floor(shot.doors[at])];
      door.setAttribute("fill-opacity", String(this.clip.doors[at].clear ? 0.2 : solidity));
    }
    for (const [at, mark] of this.events.entries()) {
      mark.setAttribute("visibility", hasCome(events[at][0]) ? "visible" : "hidden");
    }
    this.items.replaceChildren();
    const share = next === shot ? 0 : Math.max(0, time - shot.time) / (next.time - shot.time);
    for (const [x, y, kind, endX, endY] of shot.items) {
      const transform = this.at(x + (endX - x) * share, y + (endY - y) * share);
      draw(this.items, "path", { ...looks.item(items[kind]), transform });
    }
    for (const [at, team] of teams.entries()) {
      this.counts[at].data = `${team.name} ${shot.counts[at]}`;
    }
    this.score.textContent = shot.score;
    this.outcome.style.visibility = hasCome(this.end) ? "visible" : "hidden";
  }

  /** @param {number} time */
  showBlows(time) {
    for (const { time: when, place, by, direct, reach } of this.clip.blows) {
      if (when > time + 1e-4 || when < time - BLOW || time >= this.end) continue;
      const [x, y] = place;
      const striker = this.places.get(by);
      const look = {
        ...looks.blow(striker?.team.colour ?? "currentColor"),
        opacity: 1 - (time - when) / BLOW,
      };
      if (reach) draw(this.passing, "circle", { ...look, cx: x, cy: y, r: reach });
      else draw(this.passing, "path", { ...look, d: SPARK, transform: this.at(x, y) });
      if (direct && striker && !reach)
        draw(this.passing, "path", { ...look, d: `M${striker.x} ${striker.y}L${x} ${y}` });
    }
  }

  /**
   * A player's cone of sight, and under it a dot for each of its actions.
   * @param {Team} team
   * @param {number[]} pose its x, its y and its heading
   * @param {number} has
   * @param {number} ready
   */
  adorn(team, pose, has, ready) {
    const { walls, doors, actions } = this.clip;
    if (team.cone) {
      const opaque = [...walls, ...doors.filter((door) => !door.clear).map((door) => door.outline)];
      draw(this.passing, "path", {
        ...looks.cone(team.colour),
        d: sightOutline(opaque.flat(), pose, team.cone),
      });
    }
    const own = [...actions.keys()].filter((action) => (has >> action) & 1);
    for (const [at, action] of own.entries()) {
      const across = 0.8 * (at - (own.length - 1) / 2);
      const transform = this.at(pose[0], pose[1]);
      const opacity = (ready >> action) & 1 ? 0.85 : 0.2;
      draw(this.passing, "circle", {
        cx: across,
        cy: -1.9,
        r: 0.28,
        fill: "currentColor",
        opacity,
        transform,
      });
    }
  }

  /** @param {number} id */
  markerOf(id) {
    const marker = this.markers.get(id) ?? {
      body: draw(this.players, "path", { "data-player": id }),
      bar: this.clip.bar ? draw(this.players, "g", { class: "meter" }) : null,
    };
    this.markers.set(id, marker);
    return marker;
  }

  /**
   * @param {Shot} shot
   * @param {Shot} next
   * @param {number} time
   */
  showPlayers(shot, next, time) {
    const present = playersOf(shot);
    const later = playersOf(next);
    const span = next.time - shot.time;
    for (const [id, marker] of this.markers) {
      if (!present.has(id)) {
        marker.body.remove();
        marker.bar?.remove();
        this.markers.delete(id);
      }
    }
    for (const [id, now] of present) {
      const [team, fromX, fromY, heading, frozen, percent, has, ready] = now;
      const [, toX, toY, toHeading] = later.get(id) ?? now;
      const glides = span > 0 && Math.hypot(toX - fromX, toY - fromY) < LEAP * span;
      const share = glides ? Math.max(0, time - shot.time) / span : 0;
      const x = fromX + (toX - fromX) * share;
      const y = fromY + (toY - fromY) * share;
      const turn = ((toHeading - heading + 540) % 360) - 180;

      const { body, bar } = this.markerOf(id);
      const look = looks.player(this.clip.teams[team], frozen === 1);
      for (const [name, value] of Object.entries(look)) body.setAttribute(name, value);
      body.setAttribute("transform", this.at(x, y, heading + turn * share));
      this.places.set(id, { team: this.clip.teams[team], x, y });
      if (present.size <= MOST_ADORNED)
        this.adorn(this.clip.teams[team], [x, y, heading + turn * share], has, ready);
      if (bar) {
        bar.setAttribute("transform", this.at(x, y));
        bar.replaceChildren();
        if (!percent) continue;
        draw(bar, "path", { d: "M-1.4 2H1.4", stroke: "currentColor", opacity: 0.25 });
        draw(bar, "path", { d: `M-1.4 2h${0.028 * percent}`, stroke: "#009e73" });
      }
    }
  }
}

/** The fields of one scene at a time, with their clock and its controls. */
class Player {
  /** @type {Field[]} */
  fields = [];
  time = 0;
  end = 0;
  /** The frame that has been asked for, or 0 while paused. */
  request = 0;
  /** While the slider is held, the time stays where it says. */
  isHeld = false;

  /** @param {Scene[]} scenes */
  constructor(scenes) {
    const choice = /** @type {HTMLSelectElement} */ (document.getElementById("example"));
    choice.addEventListener("change", () => this.load(scenes[choice.selectedIndex]));
    part("seek").addEventListener("input", () => this.show(Number(part("seek").value)));
    part("seek").addEventListener("pointerdown", () => {
      this.isHeld = true;
    });
    for (const release of ["pointerup", "pointercancel"]) {
      addEventListener(release, () => {
        this.isHeld = false;
      });
    }
    part("play").addEventListener("click", () => this.toggle());
    // After Back, a browser may put the slider where it once was.
    addEventListener("pageshow", () => this.show(this.time));
    this.load(scenes[0]);
  }

  /** @param {Scene} scene */
  load({ clips, note }) {
    this.pause();
    const events = eventLooks(clips);
    part("fields").replaceChildren();
    const [width, height] = clips[0].size;
    part("fields").classList.toggle("broad", width > 1.3 * height);
    this.fields = clips.map((clip) => new Field(part("fields"), clip, events));
    this.end = Math.max(...this.fields.map((field) => field.end));
    showKey(clips, events);
    part("thinning").textContent = note;
    part("seek").max = String(this.end);
    this.show(0);
  }

  /** @param {number} wanted */
  show(wanted) {
    this.time = Math.min(wanted, this.end);
    for (const field of this.fields) field.show(this.time);
    part("seek").value = String(this.time);
    part("time").value = `${this.time.toFixed(1)} s`;
  }

  toggle() {
    if (this.request) return this.pause();
    if (this.time > this.end - 1e-4) this.show(0);
    part("play").textContent = "Pause";
    this.playOn(performance.now());
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    part("play").textContent = "Play";
  }

  /** @param {number} before */
  playOn(before) {
    this.request = requestAnimationFrame((now) => {
      // A page that was hidden goes on from where it was.
      const passed = Math.min(Math.max(now - before, 0) / 1000, 0.25);
      if (!this.isHeld) this.show(this.time + passed * Number(part("speed").value));
      if (this.isHeld || this.time < this.end) this.playOn(now);
      else this.pause();
    });
  }
}

const data = document.getElementById("scenes");
if (data) {
  part("no-scripts").remove();
  part("player").hidden = false;
  new Player(JSON.parse(data.textContent ?? "[]"));
}
