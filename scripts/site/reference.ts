// The API reference, from the doc comments. It fails on an option that has no comment, or that hides its default.
import { Application, Converter, type DeclarationReflection, type Reflection, ReflectionKind } from "typedoc";
import manifest from "../../package.json" with { type: "json" };

/** The title of each module, by its file under src. The types of `tautly/2d` and `tautly/3d` lead to the first. */
const titles = new Map([["world/types", "shared types"]]);
for (const [name, target] of Object.entries(manifest.exports))
  if (typeof target === "object")
    titles.set(target.types.replace(/^\.\/dist\/|\.d\.ts$/g, ""), `tautly${name.slice(1)}`);

function holdsOptions(item?: Reflection): boolean {
  if (item?.kindOf(ReflectionKind.TypeLiteral)) return holdsOptions(item.parent);
  return /^(options|\w+Options\w*|Material|Bounds|Gusts|Colors|Area)$/.test(item?.name ?? "");
}

function faultOf({ comment, flags, type }: DeclarationReflection): string | undefined {
  const text = comment?.summary.map((part) => part.text).join("");
  if (!text) return type?.type === "literal" ? undefined : "has no comment";
  return flags.isOptional && !/default/i.test(text) ? "does not give its default" : undefined;
}

export async function buildReference(folder: string, base: string): Promise<void> {
  const app = await Application.bootstrapWithPlugins({
    name: "tautly API",
    entryPoints: [...titles.keys()].map((file) => `src/${file}.ts`),
    readme: "scripts/site/reference.md",
    navigationLinks: { Manual: `${base}manual/`, Playground: base },
    favicon: "playground/icon.svg",
    headings: { readme: false },
    navigation: { includeFolders: false },
    sort: ["alphabetical"],
    disableSources: true,
    excludeExternals: true,
    excludeInternal: true,
    excludeProtected: true,
    hideGenerator: true,
    skipErrorChecking: true,
    logLevel: "Warn",
  });
  app.converter.on(Converter.EVENT_CREATE_DECLARATION, (_, item) => {
    if (item.kindOf(ReflectionKind.Module)) item.name = titles.get(item.name) ?? item.name;
  });
  const project = await app.convert();
  if (!project) throw new Error("The source could not be read");

  const faults = (project.getReflectionsByKind(ReflectionKind.Property) as DeclarationReflection[])
    .filter((item) => holdsOptions(item.parent) && faultOf(item))
    .map((item) => `${item.getFriendlyFullName()} ${faultOf(item)}`);
  if (faults.length > 0) throw new Error(`Every option needs its meaning, unit and default:\n${faults.join("\n")}`);
  await app.generateDocs(project, folder);
}
