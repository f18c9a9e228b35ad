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

/// α = ln Σ pT / ΔR over a set of particles, which are too dense to be shared by a block of
/// particles as the filter's neighbours are. So here the neighbours fill the lanes.
template <int Width>
class local_shape {
 public:
  STOCHJET_LAYER local_shape(event_columns& columns, std::span<const std::uint32_t> members,
                             std::span<const std::int32_t> cell, float radius)
      : sorted_(members, cell, columns.memory),
        radius_(radius),
        eta_(sorted_.sorted<Width>(columns.eta, columns.memory)),
        phi_(sorted_.sorted<Width>(columns.phi, columns.memory)),
        pt_(sorted_.sorted<Width>(columns.pt, columns.memory)) {
    for (int lane = 0; lane < Width; ++lane) lane_.set(lane, lane);
  }

  STOCHJET_LAYER float sum_at(float eta, float phi) const {
    const auto strip_of = [](float x) { return cell_of<1>(x, 0)[0] / sectors; };
    const auto sector_of = [](float x) {
      return static_cast<int>(x * (1 / sector_width) + 1.5F * sectors) - sectors;
    };
    const int low = sector_of(phi - radius_);
    const int high = sector_of(phi + radius_) + 1;
    floats<Width> sum;
    for (int turn = low < 0 ? -1 : 0; turn * sectors < high; ++turn) {
      const float turned = phi - static_cast<float>(turn * sectors) * sector_width;
      for (int strip = strip_of(eta - radius_), last = strip_of(eta + radius_); strip <= last;
           ++strip) {
        const std::uint32_t end =
            sorted_.start(strip * sectors + std::min(high - turn * sectors, sectors));
        for (auto j = sorted_.start(strip * sectors + std::max(low - turn * sectors, 0)); j < end;
             j += Width) {
          const auto d_eta = load<Width>(eta_ + j) - eta;
          const auto d_phi = load<Width>(phi_ + j) - turned;
          const auto d2 = d_eta * d_eta + d_phi * d_phi;
          const auto inside =
              lane_ < end - j && d2 < radius_ * radius_ && d2 > least_distance * least_distance;
          sum += select(inside, load<Width>(pt_ + j) / sqrt(d2), 0);
        }
      }
    }
    return add_up<0, Width>(sum);
  }

 private:
  template <int First, int Count>
  static STOCHJET_INLINE float add_up(const floats<Width>& x) {
    if constexpr (Count == 1) {
      return x[First];
    } else {
      return add_up<First, Count / 2>(x) + add_up<First + Count / 2, Count / 2>(x);
    }
  }

  cell_order<> sorted_;
  float radius_;
  const float* eta_;
  const float* phi_;
  const float* pt_;
  typename floats<Width>::index lane_;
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

/// Σ pT / ΔR over the few leading-vertex tracks, for a block of particles at once.
template <int Width>
struct collinear_sum {
  const float* pt;
  floats<Width> sum;

  STOCHJET_INLINE void operator()(std::uint32_t member, const floats<Width>& d2,
                                  const stochjet::lane_mask<Width>& inside) {
    sum += select(inside && d2 > least_distance * least_distance, pt[member] / sqrt(d2), 0);
  }
};

template <int Width>
class puppi_job {
 public:
  puppi_job(event_columns& columns, const puppi_settings& settings, std::span<float> weights)
      : event_(columns),
        settings_(settings),
        weights_(weights),
        cell_(columns.memory.take<std::int32_t>(padded(columns.size))) {}

  STOCHJET_LAYER void run() {
    event_.to_polar<Width>();
    const auto list = [this] { return index_list(event_.size, event_.memory); };
    index_list all = list();
    index_list leading = list();
    index_list tracks = list();
    index_list central = list();
    index_list forward = list();
    for (std::size_t i = 0; i < event_.size; i += Width) {
      const auto pt = load<Width>(&event_.pt[i]);
      const auto eta = load<Width>(&event_.eta[i]);
      const auto tag = load<Width>(&event_.tags[i]);
      const auto is = [&tag](origin from) { return event_columns::is(tag, from); };
      const auto tracked = abs(eta) < tracker_eta;
      store(&cell_[i], cell_of(eta, load<Width>(&event_.phi[i])));
      store(&weights_[i], select(is(origin::leading_vertex), floats<Width>(1), 0));
      all.add_if(pt > 0, i);
      leading.add_if(is(origin::leading_vertex), i);
      tracks.add_if(is(origin::pileup), i);
      // A particle that is below its region's cut before weighting can never pass it.
      central.add_if(is(origin::unknown) && tracked && pt > settings_.central.least_pt, i);
      forward.add_if(is(origin::unknown) && !tracked && pt > settings_.forward.least_pt, i);
    }
    const cell_order pileup = sort(tracks);
    weigh_central(leading.finish(), pileup, sort(central));
    weigh_forward(all.finish(), pileup.all(), forward.finish());
  }

 private:
  cell_order<> sort(index_list& list) { return {list.finish(), cell_, event_.memory}; }
  std::span<float> room(std::size_t size) {
    return event_.memory.take<float>(size + widest).first(size);
  }

  STOCHJET_LAYER void weigh_central(std::span<const std::uint32_t> leading,
                                    const cell_order<>& pileup, const cell_order<>& judged) {
    neighbour_search<Width> search(event_, leading, cell_,
                                   static_cast<float>(settings_.central.radius));
    const float* const pt = search.members().template sorted<Width>(event_.pt, event_.memory);
    std::array sums{room(pileup.all().size()), room(judged.all().size())};
    std::array ends{sums[0].data(), sums[1].data()};
    for (int strip = 0; strip < strips; ++strip) {
      std::array parts{pileup.in_strip(strip), judged.in_strip(strip)};
      if (parts[0].empty() && parts[1].empty()) continue;
      search.focus(strip);
      for (std::size_t k = 0; k < parts.size(); ++k) {
        while (!parts[k].empty()) {
          const particle_block<Width> block(event_, parts[k], cell_);
          collinear_sum<Width> add{pt, 0};
          search.visit(block, add);
          store(ends[k], add.sum);
          ends[k] += block.indices.size();
          parts[k] = parts[k].subspan(block.indices.size());
        }
      }
    }
    weigh(sums[0], judged.all(), sums[1], settings_.central);
  }

  STOCHJET_LAYER void weigh_forward(std::span<const std::uint32_t> all,
                                    std::span<const std::uint32_t> pileup,
                                    std::span<const std::uint32_t> judged) {
    const local_shape<Width> shape(event_, all, cell_,
                                   static_cast<float>(settings_.forward.radius));
    const std::array parts{pileup, judged};
    const std::array sums{room(pileup.size()), room(judged.size())};
    for (std::size_t k = 0; k < parts.size(); ++k) {
      float* sum = sums[k].data();
      for (const std::uint32_t i : parts[k]) *sum++ = shape.sum_at(event_.eta[i], event_.phi[i]);
    }
    weigh(sums[0], judged, sums[1], settings_.forward);
  }

  /// A track with no neighbour has α = −∞, and is left out of the median.
  STOCHJET_LAYER void weigh(std::span<float> track_sums, std::span<const std::uint32_t> judged,
                            std::span<const float> sums, const puppi_region& cuts) {
    float* const alphas = track_sums.data();
    std::size_t count = 0;
    for (const float sum : track_sums) {
      alphas[count] = sum;
      count += sum > 0 ? 1 : 0;
    }
    std::fill_n(alphas + count, widest, 1);
    for (std::size_t i = 0; i < count; i += Width) store(alphas + i, log(load<Width>(alphas + i)));
    const pileup_shape shape({alphas, count});
    for (std::size_t k = 0; k < judged.size(); ++k) {
      const float w = sums[k] > 0 ? shape.weight(std::log(sums[k])) : 0;
      weights_[judged[k]] =
          w > cuts.least_weight && w * event_.pt[judged[k]] > cuts.least_pt ? w : 0;
    }
  }

  event_columns& event_;
  const puppi_settings& settings_;
  std::span<float> weights_;
  std::span<std::int32_t> cell_;
};

}  // namespace

std::vector<float> puppi_weights(event_columns& columns, const puppi_settings& settings) {
  std::vector<float> weights(padded(columns.size));
  with_widest(settings.max_simd_width, [&](auto width) {
    puppi_job<width()> job(columns, settings, weights);
    target<width()>::run(job);
  });
  weights.resize(columns.size);
  return weights;
}

}  // namespace bench
