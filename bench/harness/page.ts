// The script of the pages that `inOwnBrowser` opens.
import { timeContender } from "../races/jobs.js";

const parameters: Parameters<typeof timeContender> = JSON.parse(decodeURIComponent(location.hash.slice(1)));
const answer = await timeContender(...parameters).then(
  (result) => ({ result }),
  (error) => ({ error: String(error) }),
);
await fetch("/answer", { method: "POST", body: JSON.stringify(answer) });
