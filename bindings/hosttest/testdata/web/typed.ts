import { FolkError, type Pose, type WorldEvent, start } from "folkwork";
import { readFolder } from "folkwork/node";

const world = (await start()).open(await readFolder("village"), { seed: 2 });
export const poses: Pose[] = world.poses("villager");
export const events: WorldEvent[] = world.poll();
export const isBadSave = (error: unknown): boolean => error instanceof FolkError && error.code === "bad_save";

// @ts-expect-error: there is no such type of event.
world.listen("birth");
// @ts-expect-error: a slice of time is a number.
world.advance("1s");
