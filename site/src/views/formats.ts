// The families of formats, each of which has its own views.
import type { Format } from "../engine/api.ts";

export const COMPILE_LOGS: Format[] = ["torch_trace", "torch_logs"];
export const DUMPS: Format[] = ["comm_debug"];
export const OP_LOGS: Format[] = ["op_trace", "xla"];
