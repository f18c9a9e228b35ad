#pragma once

#include <array>
#include <charconv>
#include <string>
#include "output_file.hpp"
#include "particle.hpp"

namespace stochjet::cli {

/// Appends the shortest digits that read back as this number, and then `after`.
template <class Number>
void append(std::string& text, Number number, char after) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
  text += after;
}

/// The same to eight digits.
inline void append_rounded(std::string& text, double number, char after) {
  std::array<char, 32> digits{};
  text.append(
      digits.data(),
      std::to_chars(digits.begin(), digits.end(), number, std::chars_format::general, 8).ptr);
  text += after;
}

/// `px py pz E pdgid charge vertex`, with the momentum times `weight`.
inline void append_row(std::string& text, const particle& p, double weight = 1) {
  for (const double component : {p.px, p.py, p.pz, p.e}) append(text, weight * component, ' ');
  append(text, p.pdgid, ' ');
  append(text, p.charge, ' ');
  append(text, p.vertex, '\n');
}

}  // namespace stochjet::cli
