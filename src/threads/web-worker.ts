import { followOrders } from "./worker.js";

addEventListener("message", (event) => followOrders(event.data));
postMessage("ready");
