#include "support/jets.hpp"
#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_01.hpp>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <numbers>
#include <record_reader.hpp>

namespace test {

stochjet::four_momentum from_pt_y_phi_m(double pt, double y, double phi, double m) {
  const double mt = std::hypot(pt, m);
  return {pt * std::cos(phi), pt * std::sin(phi), mt * std::sinh(y), mt * std::cosh(y)};
}

jet random_jet(const jet_shape& shape, std::uint32_t seed) {
  boost::random::mt19937 engine(seed);
  const auto uniform = [&engine] { return boost::random::uniform_01<double>()(engine); };
  jet particles;
  while (particles.size() < shape.size) {
    const double r = shape.radius * std::sqrt(uniform());
    const double angle = 2 * std::numbers::pi * uniform();
    const double pt = shape.least_pt * std::pow(shape.most_pt / shape.least_pt, uniform());
    particles.push_back(from_pt_y_phi_m(pt, shape.y + r * std::cos(angle),
                                        shape.phi + r * std::sin(angle),
                                        shape.most_mass * uniform()));
  }
  return particles;
}

jet awkward_case(const std::string& name) {
  return stochjet::cli::read_jets(STOCHJET_SOURCE_DIR "/tests/data/cases/" + name + ".dat").at(0);
}

std::vector<jet> bundled_sample(const std::string& name) {
  return stochjet::cli::read_jets(STOCHJET_SOURCE_DIR "/examples/data/" + name + ".dat");
}

std::vector<jet> largest_sample(const std::string& name) {
  const char* const full = std::getenv("STOCHJET_SAMPLES");  // NOLINT(concurrency-mt-unsafe)
  if (full != nullptr) return stochjet::cli::read_jets(full + ("/" + name + ".dat.gz"));
  if (std::ranges::count(jet_samples, name) > 0) return bundled_sample(name);
  return stochjet::cli::read_jets(STOCHJET_SOURCE_DIR "/examples/data/" + name + ".dat.gz");
}

std::vector<std::map<std::string, std::string>> read_csv(const std::string& name) {
  std::ifstream file(STOCHJET_SOURCE_DIR "/tests/data/" + name);
  std::vector<std::string> header;
  std::vector<std::map<std::string, std::string>> rows;
  for (std::string line; std::getline(file, line);) {
    std::vector<std::string> cells;
    boost::split(cells, line, [](char c) { return c == ','; });
    if (header.empty()) {
      header = cells;
      continue;
    }
    auto& row = rows.emplace_back();
    for (std::size_t i = 0; i < header.size(); ++i) row[header[i]] = cells.at(i);
  }
  return rows;
}

}  // namespace test
