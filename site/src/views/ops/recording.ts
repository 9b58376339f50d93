export const HOW_TO_RECORD =
  "To see who calls an operator, run `tlview record --ops size -- python train.py` with its name. " +
  "Under XLA, `XLA_FNTRACKER_FILE` records the stacks of CPU fallbacks.";
