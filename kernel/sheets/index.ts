export { bendHinges, prepareHinges } from "./hinges";
export { cushionJerk, prepareTethers, pullTethers } from "./tethers";
