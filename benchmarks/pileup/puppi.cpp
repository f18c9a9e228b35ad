#include "puppi.hpp"
#include <algorithm>
#include <cmath>
#include <stochjet/pileup/detail/grid.hpp>
#include <stochjet/simd/dispatch.hpp>

namespace bench {
namespace {

using namespace stochjet::detail;
using stochjet::origin;

constexpr float tracker_eta = 2.5F;
constexpr float least_distance = 0.02F;

/// Keys are group · cells + cell. A particle that is below its region's cut before weighting can
/// never pass it, and needs no α.
enum group { leading, tracks, central, forward, too_soft, groups };

/// Σ pT / ΔR
template <int Width>
struct collinear_sum {
  const float* pt;
  floats<Width> sum;

  STOCHJET_INLINE void operator()(std::uint32_t rank, const floats<Width>& d2,
                                  const stochjet::lane_mask<Width>& inside) {
    sum += select(inside && d2 > least_distance * least_distance, pt[rank] / sqrt(d2), 0);
  }
};

/// The median of the pileup tracks' α, and the rms of those below it.
struct pileup_shape {
  float median = 0;
  float rms = 1;

  explicit pileup_shape(std::span<float> alphas) {
    if (alphas.size() < 2) return;
    const auto below = alphas.first(alphas.size() / 2);
    std::ranges::nth_element(alphas, below.end());
    median = *below.end();
    float squares = 1e-12F;
    for (const float alpha : below) squares += (alpha - median) * (alpha - median);
    rms = std::sqrt(squares / static_cast<float>(below.size()));
  }

  /// The χ² distribution of one degree of freedom.
  float weight(float alpha) const {
    return alpha > median ? std::erf((alpha - median) / (rms * std::sqrt(2.0F))) : 0;
  }
};

template <int Width>
struct puppi_job {
  event_columns& event;
  const puppi_settings& settings;
  std::span<float> weights;
  std::span<std::int32_t> keys = event.memory.take<std::int32_t>(padded(event.size));

  STOCHJET_LAYER void run() {
    event.to_polar<Width>();
    classify();
    const buckets sorted(keys.first(event.size), groups * cells, event.memory);
    weigh(sorted, central, sorted(leading * cells, (leading + 1) * cells), settings.central);
    weigh(sorted, forward, all_by_strip(sorted), settings.forward);
  }

  STOCHJET_LAYER void classify() {
    using integers = typename floats<Width>::index;
    for (std::size_t i = 0; i < event.size; i += Width) {
      const auto pt = load<Width>(&event.pt[i]);
      const auto eta = load<Width>(&event.eta[i]);
      const auto tag = load<Width>(&event.tags[i]);
      const auto from_leading = event_columns::is(tag, origin::leading_vertex);
      integers in = select(abs(eta) < tracker_eta,
                           select(pt > settings.central.least_pt, integers(+central), +too_soft),
                           select(pt > settings.forward.least_pt, integers(+forward), +too_soft));
      in = select(from_leading, +leading, select(event_columns::is(tag, origin::pileup), +tracks, in));
      store(&keys[i], in * cells + cell_of(eta, load<Width>(&event.phi[i])));
      store(&weights[i], select(from_leading, floats<Width>(1), 0));
    }
  }

  std::span<const std::uint32_t> all_by_strip(const buckets& sorted) {
    const auto all = event.memory.take<std::uint32_t>(event.size);
    auto end = all.begin();
    for (int cell = 0; cell < cells; cell += sectors) {
      for (int first = cell; first < groups * cells; first += cells) {
        end = std::ranges::copy(sorted(first, first + sectors), end).out;
      }
    }
    return all;
  }

  STOCHJET_LAYER void weigh(const buckets& sorted, group judged,
                            std::span<const std::uint32_t> neighbours, const puppi_region& cuts) {
    neighbour_search search(event, neighbours, keys, static_cast<float>(cuts.radius), event.memory);
    const auto pt = event.memory.take<float>(neighbours.size());
    std::ranges::transform(neighbours, pt.begin(), [this](std::uint32_t i) { return event.pt[i]; });

    // α = ln Σ, in sorted order. A particle with no neighbour has −∞, and is left out of the median.
    const auto of_tracks = event.memory.take<float>(event.size + widest);
    const auto of_judged = event.memory.take<float>(event.size + widest);
    std::array ends{of_tracks.data(), of_judged.data()};
    for (int strip = 0; strip < strips; ++strip) {
      const auto in = [&](group g) { return sorted(g * cells + strip * sectors, g * cells + (strip + 1) * sectors); };
      std::array parts{in(tracks), in(judged)};
      if (parts[0].empty() && parts[1].empty()) continue;
      search.focus(strip);
      for (std::size_t k = 0; k < parts.size(); ++k) {
        while (!parts[k].empty()) {
          const particle_block<Width> block(event, parts[k], keys);
          collinear_sum<Width> add{pt.data(), 0};
          search.visit(block, add);
          store(ends[k], log(add.sum));
          ends[k] += block.indices.size();
          parts[k] = parts[k].subspan(block.indices.size());
        }
      }
    }

    float* finite = of_tracks.data();
    for (const float alpha : std::span(of_tracks.data(), ends[0])) {
      *finite = alpha;
      finite += alpha > -1e30F ? 1 : 0;
    }
    const pileup_shape shape({of_tracks.data(), finite});
    const float* alpha = of_judged.data();
    for (const std::uint32_t i : sorted(judged * cells, (judged + 1) * cells)) {
      const float w = shape.weight(*alpha++);
      weights[i] = w > cuts.least_weight && w * event.pt[i] > cuts.least_pt ? w : 0;
    }
  }
};

}  // namespace

std::vector<float> puppi_weights(event_columns& columns, const puppi_settings& settings) {
  std::vector<float> weights(padded(columns.size));
  with_widest(settings.max_simd_width, [&](auto width) {
    puppi_job<width()> job{columns, settings, weights};
    target<width()>::run(job);
  });
  weights.resize(columns.size);
  return weights;
}

}  // namespace bench
