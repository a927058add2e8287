export { bendHinges, prepareHinges } from "./hinges";
