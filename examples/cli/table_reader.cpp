#include "table_reader.hpp"
#include <stochjet/cluster/options.hpp>
#include <stochjet/error.hpp>
#include <stochjet/kinematics/repair.hpp>
#include <utility>

namespace stochjet::cli {

using detail::message;

std::string record::place_of(const char* noun, std::size_t number, const std::string& cause) const {
  if (!problem.empty()) return message(noun, " ", number, ", ", problem);
  return message(detail::located(noun, number, cause), " (the ", noun, " starts at line ",
                 first_line, ")");
}

void check_momenta(const event& particles) {
  if (particles.size() > max_event_particles) {
    throw input_error(message("more than the limit of ", max_event_particles, " particles"));
  }
  repair(std::vector<four_momentum>(particles.begin(), particles.end()));
}

bool table_reader::next_line() {
  if (std::exchange(line_held_, false)) return true;
  const auto text = lines_.next();
  if (text) line_.split(*text);
  return text.has_value();
}

bool table_reader::is_heading() {
  if (seen_rows_ && line_.number(line_.size() - 1)) return false;
  try {
    if (const auto named = layout::from_header(line_, wanted_)) {
      layout_ = *named;
      return true;
    }
  } catch (const input_error& cause) {
    throw input_error(message(path_, ", line ", lines_.number(), ": ", cause.what()));
  }
  return !seen_rows_ && is_title(line_);
}

bool table_reader::add_row(record& to) {
  seen_rows_ = true;
  try {
    std::string group = layout_.group(line_);
    if (to.first_line > 0 && group != group_) return false;
    group_ = std::move(group);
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
  while (next_line()) {
    if (is_end_marker(line_)) {
      seen_marker_ = true;
      if (read.first_line == 0) read.first_line = lines_.number();
      return read;
    }
    if (line_.empty() || line_[0].starts_with('#') || is_heading()) continue;
    line_held_ = !add_row(read);
    if (line_held_) return read;
  }
  if (read.first_line == 0) return std::nullopt;
  if (seen_marker_ && !lines_.ended() && read.problem.empty()) {
    read.problem =
        message("line ", lines_.number(), ": the file stops inside a row; is it cut short?");
  }
  return read;
}

std::vector<event> read_events(const std::string& path, content wanted) {
  std::vector<event> events;
  table_reader reader(path, wanted);
  while (auto next = reader.next()) {
    try {
      if (!next->problem.empty()) throw input_error(next->problem);
      check_momenta(next->particles);
    } catch (const input_error& cause) {
      throw input_error(message(path, ": ", next->place_of("event", events.size(), cause.what())));
    }
    events.push_back(std::move(next->particles));
  }
  if (events.empty()) throw input_error(path + ": no events");
  return events;
}

std::vector<std::vector<four_momentum>> read_jets(const std::string& path) {
  std::vector<std::vector<four_momentum>> jets;
  table_reader reader(path);
  while (auto jet = reader.next()) {
    if (!jet->problem.empty()) throw input_error(message(path, ", ", jet->problem));
    jets.emplace_back(jet->particles.begin(), jet->particles.end());
  }
  return jets;
}

}  // namespace stochjet::cli
