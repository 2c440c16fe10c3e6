// The shapes of what the garage's API takes and gives.

/**
 * @typedef {{mount: string, weapon: string, facing?: string, link?: string}} Fitting
 * @typedef {{name: string, description?: string, chassis: string, skill: number, weapons: Fitting[],
 *   con?: number, "body-armour"?: number}} Design
 * @typedef {{id: string, stock: boolean, version: number, name: string, description: string,
 *   chassis: string, chassis_name: string, kind: Kind, cost: number, problem: string,
 *   design: Design}} Entry
 *
 * @typedef {"hfv" | "car" | "bike" | "pedestrian"} Kind
 * @typedef {{id: string, name: string, kind: Kind, "hard-points": string, damage: number,
 *   armour: number, "max-speed": number, acceleration: number, braking: number, handling: number,
 *   cost: number, payload: number}} Chassis
 * @typedef {{id: string, name: string, class: string, damage: number, he: boolean,
 *   "armour-piercing": boolean, accuracy: number, range: number, shots: number, weight: number,
 *   cost: number, laser: boolean, guided: boolean, lays: string | null, source: string}} Weapon
 * @typedef {{name: string, takes: string[], reverses: string[]}} Mount
 * @typedef {{chassis: Record<string, Chassis>, weapons: Record<string, Weapon>,
 *   mounts: Record<string, Mount[]>, options: Record<string, string[]>}} Catalogue
 *
 * @typedef {{rule: string, mount: string | null, text: string}} Problem
 * @typedef {{valid: boolean, cost: number, weight: number, payload: number, problems: Problem[]}} Verdict
 * @typedef {{shape: "arc" | "corridor" | "trail", start: number, end: number, text: string}} Cover
 * @typedef {{mount: string, name: string, range: number, to_hit: number, carried: string,
 *   cover: Cover}} Fitted
 * @typedef {{verdict: Verdict, optimum_control: number, adverse_control: number, weapons: Fitted[],
 *   falls: {mph: string, chances: string[]}[]}} Appraisal
 * @typedef {{name: string, mounts: string[], damage: number[], exact: boolean}} Action
 *
 * @typedef {{design: Design, chassis: Chassis, appraisal: Appraisal}} Subject
 */

export {};
