#pragma once

// Training a pileup model. This header alone needs Eigen, and is not in the umbrella header.

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numbers>
#include <span>
#include <stochjet/execution/executor.hpp>
#include <stochjet/pileup/model.hpp>
#include <stochjet/pileup/observation.hpp>
#include <stochjet/random/below.hpp>
#include <stochjet/random/rng.hpp>
#include <string>
#include <utility>
#include <vector>

namespace stochjet {

struct training_options {
  /// The widths of each region's hidden layers, as multiples of 8.
  std::array<std::vector<std::size_t>, 2> hidden{{{24, 16}, {16, 8}}};
  std::size_t epochs = 60;
  std::uint64_t seed = 0;
  /// For each region. Past this, a random sample of the examples is kept.
  std::size_t max_examples = 4'000'000;
};

namespace detail {

/// A region's examples. Each is its features, and then its label, its weight and its prior log
/// odds.
class example_pool {
 public:
  example_pool(std::size_t features, std::size_t capacity)
      : rows_(features + 3), capacity_(capacity) {}

  /// Room for a new example, or null if the sample passes over it.
  float* next(xoshiro128pp& engine) {
    if (++offered_ <= capacity_) {
      values_.resize(values_.size() + rows_);
      return &values_[values_.size() - rows_];
    }
    const std::size_t place = random_below(offered_, engine);
    return place < capacity_ ? &values_[place * rows_] : nullptr;
  }

  Eigen::Map<const Eigen::MatrixXf> matrix() const {
    return {values_.data(), static_cast<Eigen::Index>(rows_),
            static_cast<Eigen::Index>(values_.size() / rows_)};
  }

 private:
  std::size_t rows_;
  std::size_t capacity_;
  std::size_t offered_ = 0;
  std::vector<float> values_;
};

/// Numbers that follow their gradient by Adam (Kingma and Ba, arXiv:1412.6980).
struct adam_parameters {
  Eigen::MatrixXf value, gradient, momentum, scale;

  adam_parameters(Eigen::Index rows, Eigen::Index columns)
      : value(Eigen::MatrixXf::Zero(rows, columns)),
        gradient(value),
        momentum(value),
        scale(value) {}

  void step(float rate, float decay) {
    // The small constants keep idle units out of the denormal range, which is slow.
    momentum.array() = 0.9F * momentum.array() + 0.1F * gradient.array() + 1e-20F;
    scale.array() = 0.99F * scale.array() + 0.01F * gradient.array().square() + 1e-16F;
    value.array() -= rate * (momentum.array() / scale.array().sqrt() + decay * value.array());
  }
};

/// Fits a network by weighted logistic regression, with each example's prior log odds held fixed.
class network_fit {
 public:
  using matrix = Eigen::MatrixXf;

  network_fit(const example_pool& pool, std::vector<std::size_t> widths, const xoshiro128pp& engine)
      : examples_(pool.matrix()), features_(examples_.rows() - 3), engine_(engine) {
    const auto x = examples_.topRows(features_).cast<double>();
    const Eigen::VectorXd mean = x.rowwise().mean();
    const Eigen::ArrayXd rms = (x.colwise() - mean).array().square().rowwise().mean().sqrt();
    mean_ = mean.cast<float>();
    inverse_rms_ = (rms > 1e-6 * mean.array().abs() + 1e-30).select(rms.inverse(), 0).cast<float>();

    widths.push_back(1);
    Eigen::Index inputs = features_;
    for (const std::size_t width : widths) {
      const auto units = static_cast<Eigen::Index>(width);
      boost::random::normal_distribution<float> normal(0,
                                                       1 / std::sqrt(static_cast<float>(inputs)));
      layers_.push_back({{units, inputs}, {units, 1}, {}, {}});
      for (float& w : layers_.back().weights.value.reshaped()) w = normal(engine_);
      inputs = units;
    }
  }

  network run(std::size_t epochs) {
    const auto size = static_cast<std::size_t>(examples_.cols());
    const std::size_t steps = epochs * std::max<std::size_t>(size / batch_size, 100);
    for (std::size_t step = 0; step < steps; ++step) {
      draw_batch();
      forward();
      backward();
      const double done = static_cast<double>(step) / static_cast<double>(steps);
      const auto rate = static_cast<float>(0.005 * std::min(1.0, 50 * done) *
                                           (1 + std::cos(std::numbers::pi * done)) / 2);
      for (layer& each : layers_) {
        each.weights.step(rate, 0.01F);
        each.biases.step(rate, 0);
      }
    }
    return result();
  }

 private:
  static constexpr Eigen::Index batch_size = 512;

  struct layer {
    adam_parameters weights, biases;
    matrix input, slope;  ///< `slope` is the loss's derivative by the output.
  };

  void draw_batch() {
    batch_.resize(examples_.rows(), batch_size);
    std::array<Eigen::Index, batch_size> drawn{};
    for (Eigen::Index& i : drawn) {
      i = static_cast<Eigen::Index>(
          random_below(static_cast<std::size_t>(examples_.cols()), engine_));
    }
    batch_ = examples_(Eigen::all, drawn);
    layers_.front().input =
        inverse_rms_.asDiagonal() * (batch_.topRows(features_).colwise() - mean_);
  }

  void forward() {
    for (std::size_t l = 0; l < layers_.size(); ++l) {
      const bool last = l + 1 == layers_.size();
      matrix& output = last ? log_ratio_ : layers_[l + 1].input;
      output.noalias() = layers_[l].weights.value * layers_[l].input;
      output.colwise() += layers_[l].biases.value.col(0);
      if (!last) output = output.cwiseMax(0);
    }
  }

  void backward() {
    const auto label = batch_.row(features_).array();
    const auto weight = batch_.row(features_ + 1).array();
    const auto log_odds = (log_ratio_.array() + batch_.row(features_ + 2).array()).min(30).max(-30);
    layers_.back().slope = weight * (1 / (1 + (-log_odds).exp()) - label) / batch_size;
    for (std::size_t l = layers_.size(); l-- > 0;) {
      layer& here = layers_[l];
      here.weights.gradient.noalias() = here.slope * here.input.transpose();
      here.biases.gradient = here.slope.rowwise().sum();
      if (l == 0) break;
      matrix& below = layers_[l - 1].slope;
      below.noalias() = here.weights.value.transpose() * here.slope;
      below.array() *= (here.input.array() * 1e30F).min(1);
    }
  }

  /// The first layer takes over the standardising of the inputs.
  network result() {
    matrix& first = layers_.front().weights.value;
    first = first * inverse_rms_.asDiagonal();
    layers_.front().biases.value -= first * mean_;
    const auto values = [](const matrix& m) {
      return std::vector<float>(m.data(), m.data() + m.size());
    };
    const auto x = examples_.topRows(features_);
    network net{values(x.rowwise().minCoeff()), values(x.rowwise().maxCoeff()), {}};
    for (const layer& each : layers_) {
      net.layers.push_back({values(each.biases.value), values(each.weights.value)});
    }
    return net;
  }

  Eigen::Map<const matrix> examples_;
  Eigen::Index features_;
  xoshiro128pp engine_;
  Eigen::VectorXf mean_, inverse_rms_;
  std::vector<layer> layers_;
  matrix batch_, log_ratio_;
};

}  // namespace detail

/// Learns a `pileup_model` from simulated events, which should span the pileup that it will meet.
class pileup_trainer {
 public:
  explicit pileup_trainer(pileup_design design = {}, training_options options = {})
      : design_(std::move(design)), options_(std::move(options)), engine_(stream(0)) {
    design_.check();
    detail::check_within("epochs", static_cast<double>(options_.epochs), 1, 10'000);
    detail::check_within("max_examples", static_cast<double>(options_.max_examples), 1000, 1e9);
    for (const region where : detail::all_regions) {
      const auto& hidden = options_.hidden[detail::index_of(where)];
      detail::check_within("hidden layers", static_cast<double>(hidden.size()), 0, max_layers - 1);
      for (const std::size_t width : hidden) network::check_width(width);
      pools_.emplace_back(design_.features(where).size(), options_.max_examples);
    }
  }

  /// Takes an event as `pileup_filter::weigh` does, with each particle's `truth` besides. An event
  /// with no pileup tracks teaches nothing. One that is refused leaves the trainer as it was.
  template <std::ranges::forward_range Range, class Tag, class Truth,
            class Projection = std::identity>
    requires tagged_range<Range, Tag, Projection> &&
             std::is_invocable_r_v<truth, Truth&, std::ranges::range_reference_t<Range>&>
  void add(Range&& particles, Tag tag, Truth truth_of, Projection projection = {}) {
    auto event =
        detail::read_event(particles, tag, projection, design_.gev, detail::own_features(design_));
    std::vector<truth> truths;
    truths.reserve(event.size);
    for (auto&& element : particles) truths.push_back(std::invoke(truth_of, element));
    detail::one_by_one take;
    take.visit = [&](std::size_t i, const pileup_observation& x) {
      if (truths[i] != truth::left_out) offer(x, truths[i], event.pt[i], take.level);
    };
    detail::run_survey(event, design_, take, detail::widest);
    if (take.level > 0) measure(event, truths, take.level);
  }

  /// Throws `input_error` if a region has too few examples of one kind. The two regions are two
  /// tasks for the executor.
  template <executor Executor = serial>
  pileup_model fit(std::string name, const Executor& run = {}) const {
    pileup_model::check_name(name);
    for (const region where : detail::all_regions) check_examples(where);
    pileup_model model{std::move(name), design_, {}};
    std::vector<float> pts = some_pts_;
    const auto middle = pts.begin() + std::ssize(pts) / 2;
    std::ranges::nth_element(pts, middle);
    model.design.typical_pt = *middle;
    model.design.soft_odds = static_cast<float>(soft_signal_ / soft_pileup_);
    run(pools_.size(), [&](std::size_t r) {
      const std::vector<float> zeros(design_.features(detail::all_regions[r]).size());
      model.signal.networks[r] =
          pools_[r].matrix().cols() == 0
              ? network{zeros, zeros, {{{0}, zeros}}}
              : detail::network_fit(pools_[r], options_.hidden[r], stream(r + 1))
                    .run(options_.epochs);
    });
    model.check();
    return model;
  }

 private:
  static constexpr std::size_t least_examples = 50;

  xoshiro128pp stream(std::size_t number) const {
    return keyed_xoshiro{}({options_.seed, 0, number});
  }

  void measure(const detail::event_columns& event, std::span<const truth> truths, float level) {
    for (std::size_t i = 0; i < event.size; ++i) {
      const float pt = event.pt[i];
      if (pt == 0) continue;
      if (particles_++ % 16 == 0 && some_pts_.size() < 1'000'000) some_pts_.push_back(pt);
      if (pt >= design_.soft_pt || !detail::event_columns::is(event.tags[i], origin::unknown))
        continue;
      if (truths[i] == truth::leading_vertex) soft_signal_ += 1;
      if (truths[i] == truth::pileup) soft_pileup_ += 1 / level;
    }
  }

  /// An error costs a jet in proportion to the particle's pT, so the loss is weighted by it. Pileup
  /// is plentiful: only a share of it is kept, and its weight makes up for that.
  void offer(const pileup_observation& x, truth label, float pt, float level) {
    const bool signal = label == truth::leading_vertex;
    const std::size_t r = detail::index_of(x.where);
    ++seen_[r][signal];
    const float importance = std::clamp(pt, 0.1F, 5.0F);
    const float kept = signal ? 1 : std::min(1.0F, importance / 3);
    boost::random::uniform_01<float> uniform;
    if (uniform(engine_) >= kept) return;
    float* const row = pools_[r].next(engine_);
    if (row == nullptr) return;
    std::ranges::copy(std::array{signal ? 1.0F : 0.0F, importance / kept, -std::log(level)},
                      std::ranges::copy(x.features, row).out);
    // Some examples hide their species, so that the model also serves those who give none.
    const auto& attributes = design_.features(x.where).attributes;
    const auto photon = std::ranges::find(attributes, attribute::photon);
    if (photon != attributes.end() && uniform(engine_) < 0.1F) row[photon - attributes.begin()] = 0;
  }

  /// Where the tracker covers every particle, the empty forward region is given the prior odds.
  void check_examples(region where) const {
    const auto [pileup, signal] = seen_[detail::index_of(where)];
    if (std::min(pileup, signal) >= least_examples) return;
    if (where != region::central && pileup + signal == 0) return;
    throw input_error(detail::message("the ", region_names[detail::index_of(where)], " region has ",
                                      signal, " examples from the leading vertex and ", pileup,
                                      " from pileup; training needs ", least_examples,
                                      " of each, in events that have pileup tracks"));
  }

  pileup_design design_;
  training_options options_;
  xoshiro128pp engine_;
  std::vector<detail::example_pool> pools_;
  std::array<std::array<std::size_t, 2>, 2> seen_{};
  double soft_signal_ = 1;
  double soft_pileup_ = 1;  ///< Each event's count over its ν.
  std::size_t particles_ = 0;
  std::vector<float> some_pts_;
};

}  // namespace stochjet
