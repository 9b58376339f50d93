import { draw, type Problem } from "./layout.ts";

addEventListener("message", ({ data }: MessageEvent<Problem>) => postMessage(draw(data)));
