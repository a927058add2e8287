import { toJsonSchema } from "@valibot/to-json-schema";
import { definitions, scene } from "../src/scene/schema.js";

/** The one `check` is that `userData` is JSON, which it is in any file. */
export const jsonSchema = () => ({
  title: "A tautly scene",
  ...toJsonSchema(scene, { definitions, ignoreActions: ["check"] }),
});
