#include "record_reader.hpp"
#include <iterator>
#include <stochjet/error.hpp>
#include <utility>

namespace stochjet::cli {

using detail::message;

std::string record::place_of(const char* noun, std::size_t number, const std::string& cause) const {
  if (!problem.empty()) {
    return message(in_event ? "event" : noun, " ", in_event.value_or(number), ", ", problem);
  }
  return message(detail::located(noun, number, cause), in_event ? " (its " : " (the ",
                 in_event ? "event" : noun, " starts at line ", first_line, ")");
}

record_reader::record_reader(const std::string& path, content wanted, reading_options options)
    : path_(path), wanted_(wanted), options_(std::move(options)), lines_(path) {
  auto first = lines_.next();
  while (first && first->find_first_not_of(" \t") == std::string_view::npos) first = lines_.next();
  if (first) lines_.repeat();
  const bool is_hepmc = first && first->starts_with("HepMC::");
  finds_jets_ = options_.find_jets && (is_hepmc || options_.table_has_events);
  if (is_hepmc && wanted == content::vertices) {
    lines_.fail("HepMC does not say which particles are pileup; make such events with overlay");
  }
  if (is_hepmc) {
    hepmc_.emplace(lines_);
  } else {
    table_.emplace(lines_, finds_jets_ ? content::events : wanted);
  }
}

std::optional<record> record_reader::next() {
  if (table_ && !finds_jets_) return table_->next();
  while (ready_.empty()) {
    if (failure_) std::rethrow_exception(failure_);
    if (!read_events_ahead() && !failure_) return std::nullopt;
  }
  record first = std::move(ready_.front());
  ready_.pop_front();
  return first;
}

bool record_reader::read_events_ahead() {
  std::vector<std::function<record()>> pending;
  try {
    for (std::size_t size = 0; size < 2'000'000 * options_.workers.concurrency(); size += 1000) {
      if (auto text = hepmc_ ? hepmc_->next() : std::nullopt) {
        size += text->lines.size();
        pending.emplace_back([text = std::move(*text)] { return text.decode(); });
      } else if (auto rows = table_ ? table_->next() : std::nullopt) {
        size += rows->particles.size() * sizeof(particle);
        pending.emplace_back([rows = std::move(*rows)] { return rows; });
      } else {
        break;
      }
    }
  } catch (const std::exception&) {
    failure_ = std::current_exception();
  }
  std::vector<std::vector<record>> made(pending.size());
  options_.workers(pending.size(), [&](std::size_t i) {
    made[i] = finds_jets_ ? jets_of(pending[i](), events_ + i) : std::vector{pending[i]()};
  });
  events_ += pending.size();
  for (std::vector<record>& each : made) std::ranges::move(each, std::back_inserter(ready_));
  return !pending.empty();
}

std::vector<record> record_reader::jets_of(record whole, std::size_t number) const {
  whole.in_event = number;
  if (!whole.problem.empty()) return {whole};
  std::vector<record> jets;
  try {
    for (event& jet : options_.find_jets(whole.particles)) {
      jets.push_back({std::move(jet), whole.first_line, {}, number});
    }
  } catch (const input_error& cause) {
    whole.problem = message("from line ", whole.first_line, ": ", cause.what());
    return {whole};
  }
  return jets;
}

repaired_jet check_momenta(const event& particles) {
  if (particles.size() > max_event_particles) {
    throw input_error(message("more than the limit of ", max_event_particles, " particles"));
  }
  return repair(std::vector<four_momentum>(particles.begin(), particles.end()));
}

std::vector<event> read_events(const std::string& path, content wanted) {
  std::vector<event> events;
  record_reader reader(path, wanted);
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
  record_reader reader(path);
  while (auto jet = reader.next()) {
    if (!jet->problem.empty()) throw input_error(message(path, ", ", jet->problem));
    jets.emplace_back(jet->particles.begin(), jet->particles.end());
  }
  return jets;
}

}  // namespace stochjet::cli
