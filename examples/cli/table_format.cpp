#include "table_format.hpp"
#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/kinematics/projections.hpp>

namespace stochjet::cli {
namespace {

using detail::message;
constexpr auto npos = std::string_view::npos;

std::string_view trimmed(std::string_view text) {
  const auto pads = [](char c) { return c == ' ' || c == '\t' || c == '"'; };
  while (!text.empty() && pads(text.front())) text.remove_prefix(1);
  while (!text.empty() && pads(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<double> parse(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (status != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// Lower case letters and digits, up to a unit in brackets: "P_x [GeV]" is "px".
std::string simplified(std::string_view name) {
  std::string letters;
  for (const char c : name.substr(0, name.find_first_of("[(/"))) {
    const auto code = static_cast<unsigned char>(c);
    if (std::isalnum(code) != 0) letters += static_cast<char>(std::tolower(code));
  }
  if (letters == "energy") return "e";
  if (letters == "pdg" || letters == "pid") return "pdgid";
  if (letters == "vtx") return "vertex";
  if (letters == "q") return "charge";
  return letters == "mass" ? "m" : letters;
}

/// Whether a simplified name is one of the nouns, or such as "ievent", "jetid" or "eventnumber".
bool numbers(std::string_view name, std::initializer_list<std::string_view> nouns) {
  return std::ranges::any_of(nouns, [name](std::string_view noun) {
    constexpr std::array<std::string_view, 8> endings{"",   "id", "idx", "index",
                                                      "no", "nr", "num", "number"};
    return (name.starts_with(noun) && std::ranges::count(endings, name.substr(noun.size())) > 0) ||
           (name.starts_with('i') && name.substr(1) == noun);
  });
}

/// Such as "[GeV]", which spaces split from its column's name.
bool is_unit(std::string_view field) {
  return field.size() > 1 && (field[0] == '[' || field[0] == '(') &&
         std::isalpha(static_cast<unsigned char>(field[1])) != 0;
}

/// The field as a whole number that is at least `least`, or nothing.
std::optional<int> whole_number(const fields& row, std::size_t i, double least = -2e9) {
  const auto value = row.number(i);
  if (!value || *value != std::floor(*value) || *value < least || *value > 2e9) return std::nullopt;
  return static_cast<int>(*value);
}

constexpr std::array<std::string_view, 3> other_names{"pdgid", "charge", "vertex"};

}  // namespace

std::string shown(std::string_view field) {
  std::string text(field.substr(0, 40));
  std::replace_if(text.begin(), text.end(), [](unsigned char c) { return std::iscntrl(c); }, '?');
  return '"' + text + '"';
}

double number_in(const fields& row, std::size_t i) {
  if (const auto value = row.number(i)) return *value;
  throw input_error(message("field ", i + 1, ", ", shown(row[i]), ", is not a number",
                            row[i].find(',') == npos ? "" : "; write decimal points"));
}

void fields::split(std::string_view line) {
  cells_.clear();
  const auto has = [line](char c) { return line.find(c) != npos; };
  decimal_comma_ = has(';');
  // Tabs and spaces may be mixed and repeated, to align columns, unless a name holds a space.
  const bool tabs = has('\t');
  const bool blanks = !decimal_comma_ && (tabs ? !has('[') && !has('(') : !has(','));
  const char separator = decimal_comma_ ? ';' : tabs ? '\t' : ',';
  const auto separates = [=](char c) { return blanks ? c == ' ' || c == '\t' : c == separator; };
  const bool aligned = blanks && (!tabs || has(' '));
  for (const char* at = line.begin(); at != line.end();) {
    const char* const end = std::find_if(at, line.end(), separates);
    const std::string_view cell = trimmed({at, end});
    const bool unit = blanks && is_unit(cell);
    if (!unit && !(aligned && cell.empty())) cells_.push_back(cell);
    at = end == line.end() ? end : end + 1;
  }
  while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
}

std::optional<double> fields::number(std::size_t i) const {
  if (!decimal_comma_) return parse(cells_[i]);
  std::string text(cells_[i]);
  std::replace(text.begin(), text.end(), ',', '.');
  return parse(text);
}

std::optional<layout> layout::from_header(const fields& names, content wanted) {
  std::vector<std::string> simple;
  for (std::size_t i = 0; i < names.size(); ++i) simple.push_back(simplified(names[i]));
  const auto column = [&simple](std::string_view name) {
    return static_cast<std::size_t>(std::find(simple.begin(), simple.end(), name) - simple.begin());
  };

  constexpr std::array<std::string_view, 4> cartesian{"px", "py", "pz", "e"};
  constexpr std::array<std::string_view, 4> polar{"pt", "eta", "phi", "m"};
  std::size_t known = 0;
  for (const auto* system : {&cartesian, &polar}) {
    layout found(wanted);
    std::transform(system->begin(), system->end(), found.columns_.begin(), column);
    const auto missing =
        std::count(found.columns_.begin(), found.columns_.begin() + 4, simple.size());
    known += static_cast<std::size_t>(4 - missing);
    if (missing > 0) continue;
    for (std::size_t k = 0; k < found.used(); ++k) {
      const std::string_view name = k < 4 ? (*system)[k] : other_names[k - 4];
      found.columns_[k] = column(name);
      if (column(name) == simple.size()) throw input_error(message("the header has no ", name));
      if (std::count(simple.begin(), simple.end(), name) > 1) {
        throw input_error(message("the header has two columns named ", name));
      }
    }
    for (std::size_t i = 0; i < simple.size(); ++i) {
      if (numbers(simple[i], {"event", "evt", "ev", "entry", "run"})) {
        found.event_columns_.push_back(i);
      }
      if (wanted == content::jets && numbers(simple[i], {"jet"})) found.jet_columns_.push_back(i);
    }
    found.polar_ = system == &polar;
    found.header_width_ = simple.size();
    return found;
  }
  if (known >= 3) throw input_error("the header must name px, py, pz and E, or pt, eta, phi and m");
  return std::nullopt;
}

void layout::check_width(const fields& row) const {
  if (header_width_ > 0) {
    const std::size_t needed = std::ranges::max(std::span(columns_).first(used())) + 1;
    if (row.size() >= needed && row.size() <= header_width_) return;
    throw input_error(message(row.size(), " fields under a header of ", header_width_));
  }
  if (row.size() < used() || row.size() == 5 || row.size() > 7) {
    throw input_error(message(row.size(), " fields; with no header a row is px py pz E",
                              used() == 4   ? ", with or without pdgid and charge"
                              : used() == 6 ? " pdgid charge"
                                            : " pdgid charge vertex"));
  }
  if (row.size() > 4 && !whole_number(row, 4)) {
    throw input_error(message("field 5, ", shown(row[4]),
                              ", is not a pdgid; other columns than px py pz E pdgid charge vertex "
                              "need a header"));
  }
}

particle layout::read(const fields& row) const {
  check_width(row);
  std::array<double, 4> values{};
  for (std::size_t k = 0; k < values.size(); ++k) values[k] = number_in(row, columns_[k]);
  particle result{polar_ ? from_pt_eta_phi_m(values) : from_px_py_pz_e(values)};

  const auto require = [&](bool valid, std::size_t k, const char* meaning) {
    if (valid) return;
    throw input_error(
        message("field ", columns_[k] + 1, ", ", shown(row[columns_[k]]), ", is not a ", meaning));
  };
  if (used() > 4) {
    const auto pdgid = whole_number(row, columns_[4]);
    const double charge = number_in(row, columns_[5]);
    require(pdgid.has_value(), 4, "pdgid");
    require(std::abs(charge) <= 120, 5, "charge");
    require(pdgid != 22 || charge == 0, 5, "photon's charge; is the order pdgid charge vertex?");
    result.pdgid = *pdgid;
    result.charge = static_cast<float>(charge);
  }
  if (used() > 6) {
    const auto vertex = whole_number(row, columns_[6], -1);
    require(vertex.has_value(), 6, "vertex: 0 is the leading one, above 0 pileup, and -1 unknown");
    result.vertex = *vertex;
  }
  return result;
}

record_key layout::group(const fields& row) const {
  const auto joined = [&row](const std::vector<std::size_t>& columns) {
    std::string key;
    for (const std::size_t i : columns) {
      if (i >= row.size() || row[i].empty())
        throw input_error("the jet or event number is missing");
      key.append(row[i]).push_back(' ');
    }
    return key;
  };
  return {joined(event_columns_), joined(jet_columns_)};
}

bool is_title(const fields& line) {
  bool digits = false;
  std::size_t numbers = 0;
  bool word = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    numbers += line.number(i) ? 1U : 0U;
    digits = digits || line[i].find_first_of("0123456789") != npos;
    word = word || std::count_if(line[i].begin(), line[i].end(),
                                 [](unsigned char c) { return std::isalpha(c); }) >= 3;
  }
  return word ? numbers < 2 || 2 * numbers < line.size() : !digits;
}

bool is_end_marker(const fields& line) {
  if (line.empty() || line.size() > 2 || !line[0].starts_with('#')) return false;
  if (line.size() == 2) return line[0] == "#" && simplified(line[1]) == "end";
  return simplified(line[0]) == "end";
}

}  // namespace stochjet::cli
