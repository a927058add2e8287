#!/usr/bin/env node
/// <reference types="node" />
import { readFileSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import { type RunOptions, run } from "./run.js";
import { summaryText } from "./summary.js";

const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));

const numberFrom =
  (low: number, high: number, isWhole = false) =>
  (text: string): number => {
    const value = text.trim() ? Number(text) : Number.NaN;
    if (value >= low && value <= high && (!isWhole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It must be a ${isWhole ? "whole " : ""}number from ${low} to ${high}.`);
  };

const program = new Command("tautly").version(version).showHelpAfterError("Add --help to see the options.");

program
  .command("run")
  .description("Run a scene file, and print a summary")
  .argument("<file>", "a 2D or 3D *.scene.json file")
  .option("-s, --seconds <number>", "simulated time", numberFrom(0, 1e6), 5)
  .option("--json", "print the summary as JSON")
  .option("-o, --out <file>", "write an animation (.gif), the last frame (.png, .svg) or trajectories (.csv)")
  .option("--fps <number>", "frames a second (default: 30 for a GIF, and every step for CSV)", numberFrom(0.001, 1e5))
  .option("--width <pixels>", "of a picture", numberFrom(16, 4096, true), 800)
  .option("--height <pixels>", "of a picture (default: to suit what it shows)", numberFrom(16, 4096, true))
  .option("--names", "label things with their names in a picture")
  .action(async (file: string, options: RunOptions & { json?: boolean }) => {
    try {
      const summary = await run(file, options);
      console.log(options.json ? JSON.stringify({ ...summary, tautly: version }, undefined, 2) : summaryText(summary));
    } catch (error) {
      console.error(`error: ${error instanceof Error ? error.message : error}`);
      process.exitCode = 1;
    }
  });

await program.parseAsync();
