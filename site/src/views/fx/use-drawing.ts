import { useCallback } from "preact/hooks";
import { type Loadable, useTask } from "../../session/use-promise.ts";
import LayoutWorker from "./layout-worker.ts?worker";
import type { Drawing } from "./layout.ts";
import type { Scene } from "./scene.ts";

export interface DrawnScene {
  scene: Scene;
  drawing: Drawing;
}

/** Lays a scene out in a worker of its own, since ending one is the only way to stop dagre. */
export function useDrawing(scene: Scene): Loadable<DrawnScene> {
  const task = (signal: AbortSignal) => {
    const worker = new LayoutWorker();
    signal.addEventListener("abort", () => worker.terminate());
    return new Promise<DrawnScene>((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Drawing>) => resolve({ scene, drawing: data });
      worker.onerror = ({ message }) =>
        reject(new Error(`The graph could not be laid out. ${message || ""}`));
      worker.postMessage(scene);
    }).finally(() => worker.terminate());
  };
  return useTask(useCallback(task, [scene]));
}
