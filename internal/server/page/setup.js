// The seed and the params, saving and loading, and the log that replays a run.

import { byID, decode, download, fill, make } from "./dom.js";
import { spaced } from "./format.js";
import { fieldFor, sliderFor, valueOf } from "./forms.js";

/** @import {Mirror} from "./mirror.js" */
/** @import {Param} from "./types.js" */

/** The largest save that fits in a request, once it is written in base 64. */
const mostBytes = 6_000_000;

export class Setup {
  /** @param {Mirror} mirror */
  constructor(mirror) {
    this.mirror = mirror;
    this.carry = make("input", { type: "checkbox", id: "carry" });
    mirror.on("scene", () => this.show());
    const chooser = byID("load-file", HTMLInputElement);
    byID("save").onclick = async () => download(`${this.fileName()}.folk`, decode((await mirror.request("save")).save));
    byID("load").onclick = () => chooser.click();
    chooser.onchange = () => {
      const [file] = chooser.files ?? [];
      if (file) this.load(file).finally(() => (chooser.value = ""));
    };
  }

  fileName() {
    return this.mirror.scene.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-") || "world";
  }

  /** @param {File} file */
  async load(file) {
    if (file.size > mostBytes)
      throw Object.assign(new Error(`${file.name} is too large to send. Open it with folk view.`), { code: "refused" });
    const save = btoa(
      Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
    );
    await this.mirror.command("load", { save });
  }

  show() {
    const { mirror } = this;
    const panel = byID("setup");
    const focused = [...panel.querySelectorAll("input, select, button")].indexOf(document.activeElement ?? panel);
    const seed = make("input", {
      id: "seed",
      type: "number",
      min: "0",
      step: "1",
      required: true,
      value: String(mirror.frame.seed),
    });
    seed.onchange = () => seed.reportValidity() && mirror.command("restart", { seed: seed.valueAsNumber });
    const another = () => mirror.command("restart", { seed: 1 + Math.floor(Math.random() * 999_999) });
    const command = make("code", { className: "command", hidden: true });
    const { params } = mirror.scene;
    fill(
      panel,
      make("label", { className: "param" }, "seed", seed),
      make("button", { onclick: another }, "Try another seed"),
      params.length > 0 && make("h2", {}, "Params"),
      ...params.map((param) => this.row(param)),
      params.length > 0 &&
        make("label", { className: "note" }, this.carry, " Change the running world, and do not start again"),
      make("h2", {}, "Replay"),
      make("button", { id: "input-log", onclick: () => this.giveLog(command) }, "Download the input log"),
      command,
    );
    /** @type {HTMLElement | undefined} */ (panel.querySelectorAll("input, select, button")[focused])?.focus();
  }

  /** @param {Param} param */
  row(param) {
    const field = Object.assign(fieldFor(param), { id: `param-${param.name}` });
    const row = make(
      "div",
      { className: "param" },
      make("label", { htmlFor: field.id }, spaced(param.name)),
      field,
      typeof param.value === "number" && sliderFor(param, field),
      param.about && make("p", { className: "note" }, param.about),
    );
    row.onchange = async () => {
      if (!field.reportValidity()) return;
      try {
        await this.mirror.command(this.carry.checked ? "reload" : "restart", {
          params: { [param.name]: valueOf(field) },
        });
      } catch (error) {
        this.show(); // with the value that still holds
        throw error;
      }
    };
    return row;
  }

  /**
   * Hands over the log of inputs, and shows the command that ends on the same digest with it.
   * @param {HTMLElement} command
   */
  async giveLog(command) {
    const { request, scene } = this.mirror;
    await request("pause");
    const { seed, time } = await this.mirror.command("advance", { by: 0 }); // which ends the instant, as a replay does
    const [{ log }, { digest }] = [await request("input_log"), await request("digest")];
    const quoted = (/** @type {string} */ word) =>
      /^[\w=./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
    const settings = scene.params
      .filter((param) => param.value !== param.default)
      .map(({ name, value }) => ` --set ${quoted(`${name}=${value}`)}`);
    const file = `${this.fileName()}.jsonl`;
    download(file, log);
    command.hidden = false;
    command.textContent =
      scene.notes.length > 0
        ? "# The world was changed as it ran, so only a save can keep it."
        : `folk run SCENARIO --seed ${seed}${settings.join("")} --input ${file} --until ${time} # digest ${digest}`;
  }
}
