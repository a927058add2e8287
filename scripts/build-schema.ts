// Writes the JSON Schema of scene files from the definition that validates them.
import { writeFileSync } from "node:fs";
import { jsonSchema } from "./json-schema.js";

writeFileSync("dist/scene.schema.json", `${JSON.stringify(jsonSchema(), undefined, 1)}\n`);
