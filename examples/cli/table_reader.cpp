#include "table_reader.hpp"
#include <stochjet/cluster/options.hpp>
#include <stochjet/error.hpp>
#include <utility>

namespace stochjet::cli {

using detail::message;

bool table_reader::is_heading() {
  if (seen_rows_ && line_.number(line_.size() - 1)) return false;
  try {
    if (const auto named = layout::from_header(line_, wanted_)) {
      layout_ = *named;
      return true;
    }
  } catch (const input_error& cause) {
    lines_.fail(cause.what());
  }
  return !seen_rows_ && is_title(line_);
}

void table_reader::enter(record_key key) {
  // Past a thousand, jets are numbered through the file, and remembering them would take memory.
  if (key.event != group_.event || key.event.empty() || jets_of_event_.size() > 1000) {
    jets_of_event_.clear();
  }
  group_ = std::move(key);
  if (!jets_of_event_.insert(group_.jet).second) {
    lines_.fail("this jet's rows are apart; sort the table by event and then by jet");
  }
}

bool table_reader::add_row(record& to) {
  seen_rows_ = true;
  try {
    record_key group = layout_.group(line_);
    if (to.first_line > 0 && group != group_) return false;
    if (group != group_) enter(std::move(group));
    const particle row = layout_.read(line_);
    // One past the limit is enough for the library to refuse the record.
    const std::size_t limit = wanted_ == content::jets ? max_constituents : max_event_particles;
    if (to.particles.size() <= limit) to.particles.push_back(row);
  } catch (const input_error& cause) {
    if (to.problem.empty()) to.problem = message("line ", lines_.number(), ": ", cause.what());
  }
  if (to.first_line == 0) to.first_line = lines_.number();
  return true;
}

std::optional<record> table_reader::next() {
  record read;
  while (const auto text = lines_.next()) {
    if (*text == incomplete_marker) lines_.fail("the run that wrote this file failed");
    if (text->starts_with("HepMC::")) lines_.fail("this is HepMC; remove the text before it");
    line_.split(*text);
    if (is_end_marker(line_)) {
      seen_marker_ = true;
      jets_of_event_.clear();
      if (read.first_line == 0) read.first_line = lines_.number();
      return read;
    }
    if (line_.empty() || line_[0].starts_with('#') || is_heading()) continue;
    if (add_row(read)) continue;
    lines_.repeat();
    return read;
  }
  if (read.first_line == 0) return std::nullopt;
  if (seen_marker_ && !lines_.ended() && read.problem.empty()) {
    read.problem =
        message("line ", lines_.number(), ": the file stops inside a row; is it cut short?");
  }
  return read;
}

}  // namespace stochjet::cli
