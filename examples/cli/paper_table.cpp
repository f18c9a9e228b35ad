#include <cmath>
#include <iomanip>
#include <optional>
#include <sstream>
#include "paper_study.hpp"

namespace stochjet::cli {
namespace {

/// Table 1 of arXiv:1201.1914, by cut and rigidity.
using published = std::array<std::array<const char*, paper_rigidities.size()>, paper_cuts.size()>;

constexpr published published_significance{
    {{"1.07(1)", "1.13(1)", "1.18(1)", "1.14(1)", "1.06(1)"},
     {"1.43(4)", "1.44(3)", "1.39(3)", "1.27(1)", "1.08(1)"},
     {"1.51(4)", "1.45(4)", "1.39(3)", "1.29(3)", "1.10(1)"},
     {"1.51(2)", "1.45(3)", "1.37(4)", "1.35(2)", "1.10(1)"},
     {"1.28(5)", "1.24(3)", "1.28(3)", "1.36(3)", "1.13(1)"}}};

constexpr published published_precision{{{"1.32(2)", "1.31(2)", "1.25(2)", "1.10(2)", "1.03(1)"},
                                         {"0.80(1)", "0.80(1)", "0.81(1)", "0.96(1)", "1.01(1)"},
                                         {"0.62(3)", "0.69(3)", "0.71(2)", "0.93(1)", "1.00(1)"},
                                         {"0.56(4)", "0.57(5)", "0.60(4)", "0.87(1)", "0.98(1)"},
                                         {"0.48(7)", "0.49(7)", "0.50(7)", "0.77(2)", "0.95(1)"}}};

/// Such as 1.21(3). A dash stands for a value or an error that too few jets leave undefined.
std::string with_error(const std::optional<estimate>& x) {
  if (!x) return "–";
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << x->value << '(' << std::setprecision(0);
  if (x->error > x->value) return text.str() + "–)";
  text << std::max(1.0, 100 * x->error) << ')';
  return text.str();
}

template <class Cell>
void write_half(std::ostream& out, const char* title, const published& paper, const Cell& cell) {
  out << '\n' << title << ", and in brackets the paper's:\n\n| Volatility cut |";
  for (const double rigidity : paper_rigidities) out << " α = " << rigidity << " |";
  out << "\n|---|---|---|---|---|---|\n";
  for (std::size_t row = 0; row < paper_cuts.size(); ++row) {
    out << "| " << (row == 0 ? "none" : detail::message(paper_cuts[row])) << " |";
    for (std::size_t k = 0; k < paper_rigidities.size(); ++k) {
      out << ' ' << with_error(cell(paper_cuts[row], k)) << " [" << paper[row][k] << "] |";
    }
    out << '\n';
  }
}

}  // namespace

std::string table_1(const paper_study& study) {
  const replicated_tally signal = study.signal.classical.passing();
  const replicated_tally background = study.background.classical.passing();
  std::ostringstream out;
  out << std::setprecision(3) << "Classical pruning keeps " << *efficiency(signal.nominal) << " of "
      << std::llround(signal.nominal.jets) << " signal jets and " << *efficiency(background.nominal)
      << " of " << std::llround(background.nominal.jets) << " background jets.\n";
  write_half(out, "S/δB over classical pruning's", published_significance,
             [&](double cut, std::size_t k) {
               return significance_gain(study.signal.scans[k].passing(cut),
                                        study.background.scans[k].passing(cut), signal, background);
             });
  write_half(out, "Classical pruning's δ⟨m⟩ over that of Q-jets", published_precision,
             [&](double cut, std::size_t k) {
               return precision_gain(study.signal.scans[k].passing(cut), signal);
             });
  return out.str();
}

}  // namespace stochjet::cli
