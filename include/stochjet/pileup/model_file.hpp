#pragma once

#include <array>
#include <cstddef>
#include <istream>
#include <ostream>
#include <sstream>
#include <stochjet/error.hpp>
#include <stochjet/pileup/detail/model_words.hpp>
#include <stochjet/pileup/model.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The text format of docs/pileup-model.md.

namespace stochjet {

inline constexpr std::size_t model_format_version = 1;

namespace detail {

inline constexpr std::string_view model_magic = "stochjet-pileup-model";
inline constexpr std::array<std::string_view, 3> origin_names{"unknown", "leading_vertex",
                                                              "pileup"};
inline constexpr std::array<std::string_view, 8> attribute_names{
    "log_pt", "abs_eta", "photon", "log_level", "own_0", "own_1", "own_2", "own_3"};
inline constexpr std::array<std::pair<std::string_view, float pileup_design::*>, 8> design_numbers{
    {{"gev", &pileup_design::gev},
     {"tracker_eta", &pileup_design::tracker_eta},
     {"soft_pt", &pileup_design::soft_pt},
     {"hard_pt", &pileup_design::hard_pt},
     {"least_weight", &pileup_design::least_weight},
     {"even_tracks", &pileup_design::even_tracks},
     {"soft_odds", &pileup_design::soft_odds},
     {"typical_pt", &pileup_design::typical_pt}}};

inline void write_region(model_writer& file, const feature_list& list, const network& net) {
  std::vector<std::string_view> names;
  for (const attribute a : list.attributes) names.push_back(attribute_names.at(index_of(a)));
  file.line("attributes", names.size(), names);
  file.line("neighbourhoods", list.neighbourhoods.size());
  for (const neighbourhood& near : list.neighbourhoods) {
    file.line("of", origin_names.at(index_of(near.of)), "min_pt", near.min_pt, "radius",
              near.radius, "sums", near.sums.size());
    for (const neighbour_sum& sum : near.sums)
      file.line("pt_power", sum.pt_power, "core", sum.core);
  }
  file.line("lowest", net.lowest);
  file.line("highest", net.highest);
  file.line("layers", net.layers.size());
  for (const network_layer& layer : net.layers) {
    file.line("units", layer.biases.size());
    file.line("biases", layer.biases);
    file.line("weights", layer.weights);
  }
}

inline void read_region(model_reader& file, feature_list& list, network& net) {
  const auto named = [&file](std::string_view keyword) { return file.numbers(keyword, 1)[0]; };
  list.attributes.resize(file.count("attributes", max_features));
  for (attribute& a : list.attributes) a = file.one_of<attribute>(attribute_names);
  list.neighbourhoods.resize(file.count("neighbourhoods", max_features));
  for (neighbourhood& near : list.neighbourhoods) {
    file.expect("of");
    near = {file.one_of<origin>(origin_names), named("min_pt"), named("radius")};
    near.sums.resize(file.count("sums", max_features));
    for (neighbour_sum& sum : near.sums) sum = {named("pt_power"), named("core")};
  }
  std::size_t inputs = list.size();
  net.lowest = file.numbers("lowest", inputs);
  net.highest = file.numbers("highest", inputs);
  net.layers.resize(file.count("layers", max_layers));
  for (network_layer& layer : net.layers) {
    const std::size_t units = file.count("units", max_layer_width);
    layer.biases = file.numbers("biases", units);
    layer.weights = file.numbers("weights", inputs * units);
    inputs = units;
  }
}

}  // namespace detail

/// Writes a model that `load_model` reads back exactly, but for extra spaces in the name. Check the
/// stream afterwards.
inline void save_model(const pileup_model& model, std::ostream& out) {
  model.check();
  detail::model_writer file(out);
  file.line(detail::model_magic, model_format_version);
  std::istringstream name(model.name);
  std::vector<std::string> words;
  for (std::string word; name >> word;) words.push_back(word);
  file.line("name", words.size(), words);
  for (const auto& [keyword, member] : detail::design_numbers) {
    file.line(keyword, model.design.*member);
  }
  for (const region where : detail::all_regions) {
    const std::size_t r = detail::index_of(where);
    file.line("region", region_names[r]);
    detail::write_region(file, model.design.features(where), model.signal.networks[r]);
  }
  file.line("checksum", file.checksum());
}

/// Throws `input_error`, with the line, for a file that is damaged or from a later release.
inline pileup_model load_model(std::istream& in) {
  if (!in) throw input_error("the model's file cannot be opened");
  if (in.peek() == 0xEF) in.ignore(3);  // A byte-order mark.
  detail::model_reader file(in);
  if (file.word_or_end() != detail::model_magic) file.fail("this is not a stochjet pileup model");
  if (const auto version = file.number<std::size_t>(); version != model_format_version) {
    file.fail("the format is version ", version, ", and this release reads version ",
              model_format_version, version > model_format_version ? "; use a newer stochjet" : "");
  }

  pileup_model model;
  for (std::size_t left = file.count("name", 100); left > 0; --left) {
    model.name += file.word() + (left > 1 ? " " : "");
  }
  for (const auto& [keyword, member] : detail::design_numbers) {
    model.design.*member = file.numbers(keyword, 1)[0];
  }
  for (const region where : detail::all_regions) {
    const std::size_t r = detail::index_of(where);
    file.expect("region");
    file.expect(region_names[r]);
    detail::read_region(file, model.design.features(where), model.signal.networks[r]);
  }
  const std::size_t sum = file.checksum();
  file.expect("checksum");
  if (file.number<std::size_t>() != sum) file.fail("the checksum differs; the file is damaged");
  if (!file.word_or_end().empty()) file.fail("there is text after the checksum");
  try {
    model.check();
  } catch (const option_error& problem) {
    throw input_error(problem.what());
  }
  return model;
}

}  // namespace stochjet
