// A jointed figure, posed by the stage of its action.

import { lighten, theme } from "./colours.js";
import { disc, line, shadow } from "./patterns.js";

/** @import {Style} from "./mirror.js" */

/**
 * @typedef {object} Pose Lengths are in heights. Angles are in radians, clockwise from straight ahead.
 * @property {number} step How far forward the hips are.
 * @property {number} crouch
 * @property {number} stance Half the way from foot to foot.
 * @property {number} lean Of the back, from upright.
 * @property {number} arm
 * @property {number} forearm
 * @property {number} blade
 */

/** @type {Pose} */
const standing = { step: 0, crouch: 0, stance: 0.07, lean: 0, arm: 1.4, forearm: 1.25, blade: 0.6 };
const guarding = { step: 0, crouch: 0.04, stance: 0.16, lean: 0.06, arm: 0.9, forearm: -0.1, blade: -0.9 };
const woundUp = { step: -0.05, crouch: 0.03, stance: 0.18, lean: -0.2, arm: -0.7, forearm: -2, blade: -2.8 };
const lunging = { step: 0.24, crouch: 0.13, stance: 0.28, lean: 0.42, arm: 0.05, forearm: 0, blade: 0.12 };
const reeling = { step: -0.16, crouch: 0.07, stance: 0.17, lean: -0.6, arm: -0.3, forearm: -0.9, blade: -1.5 };
const ducking = { step: -0.14, crouch: 0.26, stance: 0.22, lean: 0.85, arm: 1, forearm: -0.5, blade: -1.1 };
const pondering = { ...standing, lean: -0.04, arm: 0.9, forearm: -1.9 };
const reaching = { ...standing, step: 0.04, stance: 0.12, lean: 0.16, arm: 0.3, forearm: -0.3 };

/** @type {Record<string, Record<string, Pose[]>>} For each way of acting, the poses that each stage goes through. */
const motions = {
  work: {
    prepare: [pondering, pondering],
    act: [reaching, reaching],
    finish: [reaching, standing],
    recover: [reeling, standing],
  },
  strike: {
    prepare: [guarding, woundUp],
    act: [woundUp, woundUp, lunging],
    finish: [lunging, guarding],
    recover: [reeling, reeling, guarding],
  },
  duck: { act: [guarding, ducking, ducking, ducking, guarding], recover: [reeling, reeling, guarding] },
  stand: { act: [standing, standing], recover: [reeling, standing] },
};

/**
 * @param {Style} style
 * @param {number} progress
 * @returns {Pose}
 */
function poseOf({ of: kind, action, stage }, progress) {
  if (!action || !stage) return standing;
  const motion = motions[kind.poses?.[action] ?? ""] ?? motions.work;
  const poses = Object.hasOwn(motion, stage) ? motion[stage] : motion.act;
  const place = progress * (poses.length - 1);
  const before = Math.min(Math.floor(place), poses.length - 2);
  const share = (1 - Math.cos(Math.PI * (place - before))) / 2;
  const pose = { ...poses[before] };
  for (const joint of /** @type {(keyof Pose)[]} */ (Object.keys(pose)))
    pose[joint] += (poses[before + 1][joint] - pose[joint]) * share;
  return pose;
}

/**
 * @param {number[]} point
 * @param {number} angle
 * @param {number} length
 */
function onwards([x, y], angle, length) {
  return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
}

/**
 * Draws a figure that stands on a point.
 * @param {CanvasRenderingContext2D} c
 * @param {{style: Style, progress: number}} agent
 * @param {number} x
 * @param {number} y
 * @param {number} height
 * @param {number} facing 1 for right, and -1 for left.
 */
export function drawFigure(c, { style, progress }, x, y, height, facing) {
  const pose = poseOf(style, progress);
  const behind = lighten(style.colour, -0.28);
  const hip = [pose.step, pose.crouch - 0.44];
  const shoulder = onwards(hip, pose.lean - Math.PI / 2, 0.27);
  const head = onwards(hip, pose.lean - Math.PI / 2, 0.455);
  const leg = (/** @type {string} */ colour, /** @type {number} */ side) => {
    const foot = [0.7 * pose.step + side * pose.stance, -0.04];
    const [dx, dy] = [foot[0] - hip[0], foot[1] - hip[1]];
    const bend = Math.acos(Math.min(Math.hypot(dx, dy) / 0.41, 1));
    line(c, colour, 0.085, ...hip, ...onwards(hip, Math.atan2(dy, dx) - bend, 0.205), ...foot);
  };
  c.save();
  c.transform(facing * height, 0, 0, height, x, y);
  c.lineCap = c.lineJoin = "round";
  disc(c, theme.dark ? "#00000050" : shadow, 0.7 * pose.step, 0, pose.stance + 0.16, 0.12);
  const farElbow = onwards(shoulder, 1.85 + 1.2 * pose.lean, 0.16);
  line(c, behind, 0.065, ...shoulder, ...farElbow, ...onwards(farElbow, 1.3 + pose.lean, 0.14));
  leg(behind, -1);
  leg(lighten(style.colour, -0.14), 1);
  line(c, style.colour, 0.165, ...hip, ...shoulder);
  disc(c, "#ecc9a2", head[0], head[1], 0.088);
  c.fillStyle = behind;
  c.beginPath();
  c.arc(head[0], head[1], 0.094, pose.lean + 2.4, pose.lean - 0.45);
  c.fill();

  const elbow = onwards(shoulder, pose.arm, 0.16);
  const hand = onwards(elbow, pose.forearm, 0.15);
  if (Object.values(style.of.poses ?? {}).includes("strike")) {
    const hilt = onwards(hand, pose.blade, 0.05);
    line(c, theme.dark ? "#c9ced6" : "#8f97a3", 0.026, ...hand, ...onwards(hand, pose.blade, 0.42));
    line(
      c,
      "#8d6546",
      0.026,
      ...onwards(hilt, pose.blade + Math.PI / 2, 0.05),
      ...onwards(hilt, pose.blade - Math.PI / 2, 0.05),
    );
  }
  line(c, lighten(style.colour, 0.14), 0.068, ...shoulder, ...elbow, ...hand);
  disc(c, "#ecc9a2", hand[0], hand[1], 0.037);
  c.restore();
}
