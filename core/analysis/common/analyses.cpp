#include "analysis/common/analyses.h"

namespace tlview {

Analyses::Analyses(const Log& log, Processes processes)
    : log_(log), processes_(std::move(processes)), paths_(processes_) {
  for (const Process* process : processes_) {
    for (const Compile& compile : process->compiles) compiles_.push_back(&compile);
  }
}

}  // namespace tlview
