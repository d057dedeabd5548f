// The controls of time: play, step, speed and the scrubber.

import { byID, fill, make, write } from "./dom.js";
import { clamp, clockTime, figure } from "./format.js";

/** @import {Mirror} from "./mirror.js" */

const factors = [0.1, 0.25, 0.5, 1, 2, 4, 10, 30, 100];

export class Timeline {
  /** @param {Mirror} mirror */
  constructor(mirror) {
    this.mirror = mirror;
    this.scrubber = byID("scrubber", HTMLInputElement);
    this.speed = byID("speed", HTMLSelectElement);
    this.usualSpeed = 0;
    /** The scenario's own words for the time. */
    this.clock = "";
    this.dragging = false;
    this.seeking = false;
    /** @type {number | null} The time to seek next. */
    this.wanted = null;

    byID("play").onclick = () => this.toggle();
    byID("step").onclick = () => mirror.command("step");
    byID("restart").onclick = () => mirror.command("restart");
    this.speed.onchange = () => mirror.frame.playing && this.play();
    this.scrubber.oninput = () => {
      this.dragging = true;
      this.seek(this.scrubber.valueAsNumber);
    };
    this.scrubber.onchange = () => this.release();
    this.scrubber.onpointerup = this.scrubber.onblur = () => (this.dragging = false);
    mirror.on("scene", () => this.offerSpeeds());
    mirror.on("frame", () => this.show());
  }

  offerSpeeds() {
    const { speed } = this.mirror.scene;
    if (speed === this.usualSpeed) return;
    this.usualSpeed = speed;
    const option = (/** @type {number} */ factor) => {
      return make("option", { value: String(speed * factor), selected: factor === 1 }, `${figure(speed * factor)}×`);
    };
    fill(this.speed, ...factors.map(option), make("option", { value: "0" }, "Fastest"));
  }

  play() {
    return this.mirror.command("play", { speed: Number(this.speed.value) });
  }

  async toggle() {
    const { mirror } = this;
    if (mirror.frame.playing) return mirror.command("pause");
    if (mirror.frame.ended && !mirror.frame.failure) await mirror.command("restart");
    return this.play();
  }

  /** @param {number} way 1 for faster, and -1 for slower. */
  changeSpeed(way) {
    this.speed.selectedIndex = clamp(this.speed.selectedIndex + way, 0, this.speed.length - 1);
    if (this.mirror.frame.playing) this.play();
  }

  /**
   * Pauses at a moment of the past. Of those asked for while it is on its way, only the last counts.
   * @param {number} time
   */
  async seek(time) {
    this.wanted = time;
    if (this.seeking) return;
    this.seeking = true;
    try {
      await this.mirror.request("pause");
      while (this.wanted !== null) {
        [time, this.wanted] = [this.wanted, null];
        if (time > this.mirror.frame.horizon && !this.dragging) await this.mirror.command("play", { until: time });
        else await this.mirror.command("seek", { time });
      }
    } finally {
      this.seeking = false;
    }
  }

  /** Ends a drag. If that is in the future, the world runs there as fast as it can. */
  release() {
    this.dragging = false;
    if (this.scrubber.valueAsNumber > this.mirror.frame.horizon) this.seek(this.scrubber.valueAsNumber);
  }

  /** @param {number} seconds As they pass at the usual speed. */
  skip(seconds) {
    this.seek(Math.max(0, this.mirror.frame.time + seconds * this.usualSpeed));
  }

  show() {
    const {
      scrubber,
      mirror: { frame, scene },
    } = this;
    const end = Math.max(scene.until ?? 0, frame.horizon);
    const percent = (/** @type {number} */ time) =>
      `${end > frame.start ? (100 * (time - frame.start)) / (end - frame.start) : 0}%`;
    if (!this.dragging && !this.seeking) Object.assign(scrubber, { min: frame.start, max: end, value: frame.time });
    scrubber.style.setProperty("--now", percent(frame.time));
    scrubber.style.setProperty("--seen", percent(frame.horizon));
    scrubber.ariaValueText = clockTime(frame.time);

    const { playing } = frame;
    const icon = byID("play-icon");
    if (icon.getAttribute("href") !== (playing ? "#i-pause" : "#i-play"))
      icon.setAttribute("href", playing ? "#i-pause" : "#i-play");
    byID("play").ariaLabel = playing ? "Pause" : "Play";
    byID("step", HTMLButtonElement).disabled = frame.ended;
    const state = frame.failure
      ? "failed"
      : frame.ended
        ? "ended"
        : frame.time < frame.horizon
          ? "replaying"
          : `seed ${frame.seed}`;
    write(byID("time"), this.clock || clockTime(frame.time));
    write(byID("progress"), `${figure(frame.events)} ${frame.events === 1 ? "event" : "events"} · ${state}`);
  }
}
