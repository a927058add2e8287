/// <reference types="node" />
import { parentPort } from "node:worker_threads";
import { followOrders } from "./worker.js";

parentPort?.on("message", followOrders);
parentPort?.postMessage("ready");
