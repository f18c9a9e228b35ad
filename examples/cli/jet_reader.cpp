#include "jet_reader.hpp"
#include <stochjet/cluster/options.hpp>
#include <stochjet/error.hpp>
#include <utility>

namespace stochjet::cli {

using detail::message;

bool jet_reader::next_line() {
  if (std::exchange(line_held_, false)) return true;
  const auto text = lines_.next();
  if (text) line_.split(*text);
  return text.has_value();
}

bool jet_reader::is_heading() {
  if (seen_rows_ && line_.number(line_.size() - 1)) return false;
  try {
    if (const auto named = layout::from_header(line_)) {
      layout_ = *named;
      return true;
    }
  } catch (const input_error& cause) {
    throw input_error(message(path_, ", line ", lines_.number(), ": ", cause.what()));
  }
  return !seen_rows_ && is_title(line_);
}

bool jet_reader::add_row(jet_record& jet) {
  seen_rows_ = true;
  try {
    std::string group = layout_.group(line_);
    if (jet.first_line > 0 && group != group_) return false;
    group_ = std::move(group);
    const four_momentum momentum = layout_.momentum(line_);
    // One past the limit is enough for the clusterer to refuse the jet.
    if (jet.particles.size() <= max_constituents) jet.particles.push_back(momentum);
  } catch (const input_error& cause) {
    if (jet.problem.empty()) jet.problem = message("line ", lines_.number(), ": ", cause.what());
  }
  if (jet.first_line == 0) jet.first_line = lines_.number();
  return true;
}

std::optional<jet_record> jet_reader::next() {
  jet_record jet;
  while (next_line()) {
    if (is_end_marker(line_)) {
      seen_marker_ = true;
      if (jet.first_line == 0) jet.first_line = lines_.number();
      return jet;
    }
    if (line_.empty() || line_[0].starts_with('#') || is_heading()) continue;
    line_held_ = !add_row(jet);
    if (line_held_) return jet;
  }
  if (jet.first_line == 0) return std::nullopt;
  if (seen_marker_ && !lines_.ended() && jet.problem.empty()) {
    jet.problem = message("line ", lines_.number(),
                          ": the file stops inside a row and a jet; is it cut short?");
  }
  return jet;
}

std::vector<std::vector<four_momentum>> read_jets(const std::string& path) {
  std::vector<std::vector<four_momentum>> jets;
  jet_reader reader(path);
  while (auto jet = reader.next()) {
    if (!jet->problem.empty()) throw input_error(message(path, ", ", jet->problem));
    jets.push_back(std::move(jet->particles));
  }
  return jets;
}

}  // namespace stochjet::cli
