#include "importers/torch_logs/message_splitter.h"

#include <algorithm>

#include "base/text.h"

namespace tlview::torch_logs {
namespace {

// In the `basic` format, the traceback in these messages looks just like an uncaught one.
bool has_own_traceback(const Message& message) {
  return message.kind == MessageKind::kError ||
         (message.kind == MessageKind::kBreak && !contains(message.text, "Traceback (") &&
          !message.text.ends_with('\n'));
}

// With no process group, the launcher's numbers are the ranks, unless it started several on a node.
void rank_by_tasks(std::deque<ProcessBuilder>& builders) {
  std::map<uint32_t, Process*> by_task;
  for (ProcessBuilder& builder : builders) {
    Process& process = builder.process();
    if (process.rank) return;
    if (!process.compiles.empty() &&
        (!builder.task() || !by_task.emplace(*builder.task(), &process).second))
      return;
  }
  for (const auto& [task, process] : by_task) process->rank = task;
}

}  // namespace

void MessageSplitter::read_lines(std::string_view lines, uint64_t offset) {
  const bool has_colours = lines.find('\x1B') != kNotFound;
  for_each_line(lines, offset, [&](const RawLine& raw) {
    read_line(parser_.parse(raw.text, has_colours), raw.offset, raw.end);
  });
}

void MessageSplitter::read_line(const Line& line, uint64_t offset, uint64_t end) {
  if (!line.has_prefix() || line.style == Line::Style::kCpp || line.text.starts_with('{'))
    lookout_.see(line);
  const Joiner::Place place = joiner_.add(line);
  if (place.stream == streams_.size()) streams_.emplace_back();
  Stream& stream = streams_[place.stream];
  if (place.starts_message) {
    close_message(stream);
    close_traceback(stream);
  }
  if (!line.has_prefix() && catch_traceback(line, stream, place.is_output, offset, end)) return;
  if (place.is_output) {
    coverage_.see_output(line.text);
    return;
  }
  if (place.starts_message) {
    if (stream.builder == nullptr) {
      stream.builder = &builder_for(line);
      streams_of_[stream.builder].push_back(&stream);
    }
    const MessageKind kind = classify(line);
    coverage_.see_message(kind, line);
    stream.builder->count(line);
    stream.message.begin(kind, line, line_, offset);
    stream.is_open = true;
  }
  if (stream.is_open) stream.message.add(line.text, end);
}

bool MessageSplitter::catch_traceback(const Line& line, Stream& stream, bool is_output,
                                      uint64_t offset, uint64_t end) {
  TracebackCatcher& traceback = stream.traceback;
  if (traceback.is_open() && traceback.ends_before(line.text)) close_traceback(stream);
  if (!traceback.is_open()) {
    if (!TracebackCatcher::starts_at(line.text)) return false;
    if (!is_output && stream.is_open &&
        (has_own_traceback(stream.message) || line.text.starts_with("torch")))
      return false;
    if (is_output) stream.builder = &builder_for(line);
    for (Stream* each : streams_of_[stream.builder]) close_message(*each);
    stream.compile_before_traceback = stream.builder->latest_compile();
    stream.builder->count(line);
    traceback.begin(line, line_, offset);
  }
  traceback.add(line.text, end);
  return true;
}

void MessageSplitter::close_message(Stream& stream) {
  if (std::exchange(stream.is_open, false)) stream.builder->add(stream.message);
}

void MessageSplitter::close_traceback(Stream& stream) {
  if (stream.traceback.is_open())
    stream.builder->add_error(stream.traceback.close(), stream.compile_before_traceback);
}

ProcessBuilder& MessageSplitter::builder_for(const Line& line) {
  // A launcher's number stands in for the rank only where no pid tells the processes apart.
  const bool is_pythons = line.has_prefix() && line.style != Line::Style::kCpp;
  const std::optional<uint32_t> rank =
      line.rank || line.pid != 0 || !is_pythons ? line.rank : line.task;
  auto& by_pid = builders_by_writer_[std::string(line.writer)];
  const auto could_have_written = [&](ProcessBuilder* builder) {
    return !rank || !builder->process().rank || builder->process().rank == rank;
  };
  // A line with no pid goes to the likeliest process: one of its rank, that compiles, and lately.
  const auto likelihood = [&](ProcessBuilder* builder) {
    const Process& process = builder->process();
    return std::tuple(rank && process.rank == rank, !process.compiles.empty(),
                      std::string_view(process.start));
  };
  ProcessBuilder* found = nullptr;
  const auto consider = [&](const std::vector<ProcessBuilder*>& builders) {
    for (ProcessBuilder* builder : builders) {
      if (could_have_written(builder) &&
          (found == nullptr || likelihood(found) <= likelihood(builder)))
        found = builder;
    }
  };
  const uint64_t pid = process_key(line.pid);
  if (is_pythons) {
    consider(by_pid[pid]);
  } else {
    for (const auto& [other_pid, builders] : by_pid) consider(builders);
  }
  if (found == nullptr)
    found = by_pid[pid].emplace_back(&builders_.emplace_back(log_, input_, line));
  if (rank) found->process().rank = rank;
  return *found;
}

void MessageSplitter::close(bool /*has_final_newline*/) {
  for (Stream& stream : streams_) close_message(stream);
  for (Stream& stream : streams_) close_traceback(stream);

  rank_by_tasks(builders_);

  // The launcher and the compile workers log too, and are no part of the program.
  const auto has_compiled = [](ProcessBuilder& builder) {
    return !builder.process().compiles.empty();
  };
  const bool has_any_compiled = std::ranges::any_of(builders_, has_compiled);
  for (ProcessBuilder& builder : builders_) {
    const bool stands_for_all = !has_any_compiled && &builder == &builders_.front();
    const bool has_rank =
        builder.process().rank && (builder.process().pid != 0 || !has_any_compiled);
    if (has_compiled(builder) || builder.process().ops || !builder.process().records.empty() ||
        has_rank || stands_for_all) {
      log_.processes.push_back(builder.finish(coverage_.topics()));
    }
  }
}

}  // namespace tlview::torch_logs
