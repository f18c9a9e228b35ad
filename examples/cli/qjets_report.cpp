#include "qjets_report.hpp"
#include <algorithm>
#include <numeric>
#include <stochjet/cluster/observables.hpp>
#include <utility>
#include "output.hpp"

namespace stochjet::cli {
namespace {

using detail::message;

const std::vector<std::pair<std::string, observable>>& known_observables() {
  namespace of = observables;
  static const std::vector<std::pair<std::string, observable>> known{
      {"pt", of::pt},
      {"multiplicity", of::multiplicity},
      {"z", of::z},
      {"delta_r", of::delta_r},
      {"subjet1_pt", of::subjet_pt{.count = 2, .rank = 1}},
      {"subjet2_pt", of::subjet_pt{.count = 2, .rank = 2}},
      {"tau1", of::tau{.axes = 1}},
      {"tau2", of::tau{.axes = 2}},
      {"tau3", of::tau{.axes = 3}},
      {"tau21", of::tau_ratio{.axes = 2}},
      {"tau32", of::tau_ratio{.axes = 3}},
      {"lund_kt", of::lund_kt},
      {"lund_delta", of::lund_delta}};
  return known;
}

/// One panel: a histogram that spans the values, with their mean.
std::string panel(const std::string& name, const std::vector<double>& values) {
  const auto [low, high] = std::ranges::minmax(values);
  const double margin = high - low > 1e-6 * high ? 0.05 * (high - low) : high > 0 ? 0.1 * high : 1;
  window range{low - margin, high + margin};
  std::size_t bins = 45;
  if (name == "multiplicity") {
    range = {low - 1.5, high + 1.5};
    bins = static_cast<std::size_t>(high - low) + 3;
  }
  const auto [mean, rms, volatility] = summarise(values);
  std::string text = histogram_block("shares", values, range, bins) +
                     data_block("range", {{range.low, range.high}});
  return message(text, "set xrange [word($range[1], 1) + 0 : word($range[1], 2) + 0]\n",
                 "set xlabel '", name, "' noenhanced\n",
                 "set title sprintf('mean %.4g, rms %.3g, volatility %.3g', real(", mean.value,
                 "), real(", rms.value, "), real(", volatility.value, "))\n",
                 "plot $shares with boxes linestyle 1 linewidth 1 fill solid 0.6 notitle\n");
}

}  // namespace

std::vector<std::string> observable_names() {
  std::vector<std::string> names;
  for (const auto& each : known_observables()) names.push_back(each.first);
  return names;
}

std::vector<observable> observables_named(const std::vector<std::string>& names) {
  std::vector<observable> chosen;
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1)
      throw option_error("--observables: " + name + " twice");
    for (const auto& [known, function] : known_observables()) {
      if (known == name) chosen.push_back(function);
    }
  }
  return chosen;
}

qjets_report::qjets_report(const qjets_settings& settings, bool found) : settings_(settings) {
  rows_ =
      "jet,constituents,mean_mass,rms,volatility,window_fraction,mean_mass_error,rms_error,"
      "volatility_error,window_fraction_error,left_out";
  if (found) rows_ += ",event,jet_pt,jet_rapidity,jet_phi";
  if (settings.options.until) rows_ += ",trees,settled";
  std::string names;
  for (const std::string& name : settings.observables) {
    names += ',' + name;
    for (const char* part : {"mean", "rms", "volatility"}) {
      rows_ += message(",", name, "_", part, ",", name, "_", part, "_error");
    }
  }
  rows_ += '\n';
  if (!settings.plot.empty()) plot_.emplace(settings.plot);
  if (!settings.per_tree.empty()) {
    per_tree_.emplace(settings.per_tree).write("jet,tree,mass" + names + '\n');
  }
}

void qjets_report::add(std::size_t jet, const record& read, const ensemble& trees) {
  add_row(jet, read, trees);
  if (per_tree_) add_trees(jet, trees);
  if (plot_ && jet == settings_.plot_jet) {
    draw(jet, trees);
    plot_.reset();
  }
}

void qjets_report::flush() { print(std::exchange(rows_, {})); }

void qjets_report::finish() {
  if (per_tree_) per_tree_->finish();
  if (plot_) throw input_error(message("no plot, since jet ", settings_.plot_jet, " has no row"));
}

void qjets_report::add_row(std::size_t jet, const record& read, const ensemble& trees) {
  const std::vector<double> masses = trees.masses();
  const auto [mean, rms, volatility] = summarise(masses);
  const auto columns = {mean, rms, volatility, fraction_in(masses, settings_.mass)};
  append(rows_, jet, ',');
  append(rows_, trees.constituents(), ',');
  for (const estimate& column : columns) append_rounded(rows_, column.value, ',');
  for (const estimate& column : columns) append_rounded(rows_, column.error, ',');
  append(rows_, trees.left_out().total(), ',');
  if (read.in_event) {
    const auto sum = std::accumulate(read.particles.begin(), read.particles.end(), four_momentum{});
    append(rows_, *read.in_event, ',');
    for (const double x : {sum.pt(), sum.rapidity(), sum.phi()}) append_rounded(rows_, x, ',');
  }
  if (settings_.options.until) rows_ += message(trees.size(), trees.settled() ? ",1," : ",0,");
  for (std::size_t k = 0; k < settings_.observables.size(); ++k) {
    const summary of = summarise(trees.values(k));
    for (const estimate& column : {of.mean, of.rms, of.volatility}) {
      append_rounded(rows_, column.value, ',');
      append_rounded(rows_, column.error, ',');
    }
  }
  rows_.back() = '\n';
}

void qjets_report::add_trees(std::size_t jet, const ensemble& trees) {
  std::string row;
  for (std::size_t i = 0; i < trees.size(); ++i) {
    append(row, jet, ',');
    append(row, i, ',');
    append(row, trees[i].mass(), ',');
    for (std::size_t k = 0; k < settings_.observables.size(); ++k) {
      append(row, trees[i].value(k), ',');
    }
    row.back() = '\n';
    if (row.size() > 1 << 16) per_tree_->write(std::exchange(row, {}));
  }
  per_tree_->write(row);
}

void qjets_report::draw(std::size_t jet, const ensemble& trees) {
  const int panels = 1 + static_cast<int>(settings_.observables.size());
  const int columns = panels > 4 ? 3 : std::min(panels, 2);
  const int rows = (panels + columns - 1) / columns;
  std::string script =
      message("set multiplot layout ", rows, ",", columns, " title 'Jet ", jet, ": ", trees.size(),
              " trees at rigidity ", settings_.rigidity, "'\n",
              "set ylabel 'Share of trees'\nset yrange [0:*]\n", panel("mass", trees.masses()));
  for (std::size_t k = 0; k < settings_.observables.size(); ++k) {
    script += panel(settings_.observables[k], trees.values(k));
  }
  plot_->draw(script + "unset multiplot\n", 560 * columns, 360 * rows + 30);
}

}  // namespace stochjet::cli
