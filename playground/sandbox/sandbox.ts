// The sandbox's commands: undo, files, links. Whatever is opened is built in full before it replaces the work on screen.
import { World } from "tautly/2d";
import { loadScene, type Scene, saveScene, stringifyScene } from "tautly/scene";
import { inWorld } from "../../src/adapters/shared/hands.js";
import { create, find, findAll, onClick, setText } from "../dom.js";
import { attempt } from "../message.js";
import type { Player } from "../player.js";
import { showFiles } from "../source.js";
import { everyParticle, type Pixel } from "../stage/stage.js";
import { addPicture } from "./add-picture.js";
import { callsOf } from "./calls.js";
import { packScene, unpackScene } from "./link.js";
import { PENS } from "./pens.js";
import { emptyRoom, furnishedRoom, type Room, roomFromFile } from "./rooms.js";
import { type Framing, SandboxStage } from "./sandbox-stage.js";
import { traceSvg } from "./trace-svg.js";

interface Saved {
  scene: Scene;
  framing: Framing;
}

const MOST_UNDOS = 100;
const STORAGE_KEY = "tautly sandbox";
const HINT = "Choose a tool and draw, or drop an SVG or a scene file here.";

const reopen = ({ scene, framing }: Saved): Room => ({ world: loadScene(scene, World).world, framing });

/** It changes with an edit, and not with motion. */
function makeUpOf(world: World): string {
  const pins = [...everyParticle(world)].filter(({ pinned }) => pinned);
  const lists = [pins, world.particles, world.links, world.colliders, ...world.bodies.map(({ edges }) => edges)];
  return lists.map(({ length }) => length).join();
}

export class Sandbox {
  /** While the sandbox is on screen. */
  #stage: SandboxStage | undefined;
  /** While it is not. */
  #left: Saved | undefined;
  readonly #undos: Saved[] = [];
  readonly #redos: Saved[] = [];

  constructor(
    private readonly player: Player,
    private readonly canvas: HTMLCanvasElement,
  ) {
    onClick("#undo", () => this.#travel(this.#undos, this.#redos));
    onClick("#redo", () => this.#travel(this.#redos, this.#undos));
    onClick("#clear", () => this.#replace(emptyRoom(canvas)));
    onClick("#save", () => attempt("The scene was not saved", () => this.#download()));
    onClick("#share", () => attempt("No link was made", () => this.#share()));
    for (const button of findAll("[data-tool]"))
      button.addEventListener("click", () => this.#stage && this.#describe());
    this.#takeFiles();
    // It lasts through a reload, and a visit to the manual.
    addEventListener("pagehide", () =>
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(this.#stage ? this.#save() : this.#left)),
    );
  }

  /** `link` is what followed `#sandbox=` in the address. */
  async enter(link?: string): Promise<void> {
    if (!this.#stage) {
      await attempt("The last drawing was not restored", () => {
        this.#left ??= JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
        if (this.#left) this.#show(reopen(this.#left));
      });
      if (!this.#stage) this.#show(furnishedRoom(this.canvas));
      this.player.isPaused = false;
    }
    this.#describe();
    if (link === undefined) return;
    // Otherwise a reload would open the link again, over what had been drawn since.
    history.replaceState(null, "", "#sandbox");
    await attempt("This link cannot be opened", async () => this.#replace(roomFromFile(await unpackScene(link))));
  }

  /** Call it before the player shows something else. */
  leave(): void {
    if (this.#stage) this.#left = this.#save();
    this.#stage = undefined;
  }

  get #shown(): SandboxStage {
    if (!this.#stage) throw new Error("the sandbox was left");
    return this.#stage;
  }

  #save(): Saved {
    return { scene: saveScene(this.#shown.world), framing: this.#shown.framing };
  }

  #show({ world, framing }: Room): void {
    const tool = this.#stage?.tool ?? "drag";
    this.player.show(() => new SandboxStage(this.canvas, world, framing, () => this.#beginEdit()));
    this.#stage = this.player.stage as SandboxStage;
    this.#stage.tool = tool;
    this.#describe();
  }

  #describe(): void {
    const { tool, world } = this.#shown;
    setText(find("#hint"), PENS[tool]?.hint ?? HINT);
    showFiles([["your scene", callsOf(world)]]);
    find<HTMLButtonElement>("#undo").disabled = this.#undos.length === 0;
    find<HTMLButtonElement>("#redo").disabled = this.#redos.length === 0;
  }

  #remember(before: Saved): void {
    if (this.#undos.push(before) > MOST_UNDOS) this.#undos.shift();
    this.#redos.length = 0;
  }

  #beginEdit(): () => void {
    const { world } = this.#shown;
    const [before, makeUp] = [this.#save(), makeUpOf(world)];
    return () => {
      if (makeUpOf(world) === makeUp) return;
      this.#remember(before);
      this.#describe();
    };
  }

  #replace(room: Room): void {
    this.#remember(this.#save());
    this.#show(room);
  }

  #travel(from: Saved[], to: Saved[]): void {
    to.push(this.#save());
    this.#show(reopen(from.pop() as Saved));
  }

  #takeFiles(): void {
    const chooser = find<HTMLInputElement>("input[type=file]");
    const choose = (accept: string) => Object.assign(chooser, { accept, value: "" }).click();
    onClick("#open", () => choose(".json,application/json"));
    onClick("#add-svg", () => choose(".svg,image/svg+xml"));
    chooser.addEventListener("change", () =>
      this.#open([...(chooser.files ?? [])], { x: this.canvas.clientWidth / 2, y: 0 }),
    );
    // On the whole page, since a browser leaves it for a file that is dropped anywhere else.
    addEventListener("dragover", (event) => this.#stage && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!this.#stage) return;
      event.preventDefault();
      const { left, top } = this.canvas.getBoundingClientRect();
      this.#open([...(event.dataTransfer?.files ?? [])], { x: event.clientX - left, y: event.clientY - top });
    });
  }

  /** It stops at the first that fails, so that the message stays. */
  #open([file, ...rest]: File[], pixel: Pixel): Promise<void> | undefined {
    if (!file) return undefined;
    return attempt(`${file.name} cannot be opened`, async () => {
      if (/\.svg$/i.test(file.name) || file.type === "image/svg+xml") await this.#addSvg(file, pixel);
      else if (/^(image|audio|video|model)\//.test(file.type))
        throw new Error("the sandbox takes SVG pictures and scene files");
      else this.#replace(roomFromFile(new Uint8Array(await file.arrayBuffer())));
      await this.#open(rest, pixel);
    });
  }

  async #addSvg(file: File, pixel: Pixel): Promise<void> {
    const parts = await traceSvg(file);
    const stage = this.#shown;
    const { min, max } = stage.framing.area;
    const endEdit = this.#beginEdit();
    addPicture(
      stage.sheet,
      parts,
      stage.pointAt(pixel),
      [min, max].map((corner) => inWorld(stage.world, corner)),
    );
    endEdit();
  }

  /** A file that is read with no gravity would be shown upside down, unless it says which way is up. */
  #sceneToSend(): Scene {
    const { scene, framing } = this.#save();
    return { ...scene, view: { ...scene.view, yUp: framing.yUp } } as Scene;
  }

  #download(): void {
    const href = URL.createObjectURL(new Blob([stringifyScene(this.#sceneToSend())], { type: "application/json" }));
    create("a", { href, download: "sandbox.scene.json" }).click();
    URL.revokeObjectURL(href);
  }

  async #share(): Promise<void> {
    const field = find<HTMLInputElement>("dialog input");
    field.value = new URL(`#sandbox=${await packScene(this.#sceneToSend())}`, location.href).href;
    find<HTMLDialogElement>("dialog").showModal();
    field.select();
    find("dialog [data-icon]").onclick = () => {
      find<HTMLDialogElement>("dialog").close();
      attempt("The link was not copied", () => navigator.clipboard.writeText(field.value));
    };
  }
}
