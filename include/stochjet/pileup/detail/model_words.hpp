#pragma once

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <charconv>
#include <cstddef>
#include <istream>
#include <locale>
#include <ostream>
#include <span>
#include <sstream>
#include <stochjet/error.hpp>
#include <stochjet/simd/lanes.hpp>
#include <string>
#include <string_view>
#include <vector>

// A model's file as a sequence of words with a checksum.

namespace stochjet::detail {

/// Both directions sum the words alone, so that line endings and spacing may change.
class word_checksum {
 public:
  void add(std::string_view word) {
    crc_.process_bytes(word.data(), word.size());
    crc_.process_byte(' ');
  }

  std::size_t value() const { return crc_.checksum(); }

 private:
  boost::crc_32_type crc_;
};

class model_writer {
 public:
  explicit model_writer(std::ostream& out) : out_(out) {}

  template <class... Words>
  void line(std::string_view first, const Words&... rest) {
    put(first, "");
    (add(rest), ...);
    out_ << '\n';
  }

  std::size_t checksum() const { return sum_.value(); }

 private:
  void put(std::string_view word, std::string_view before) {
    out_ << before << word;
    sum_.add(word);
  }

  void add(std::string_view word) { put(word, " "); }

  void add(arithmetic auto number) {
    std::array<char, 32> digits{};
    add({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
  }

  template <class Word>
  void add(const std::vector<Word>& words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (i % 8 == 0 && words.size() > 8) out_ << "\n ";
      add(words[i]);
    }
  }

  std::ostream& out_;
  word_checksum sum_;
};

class model_reader {
 public:
  explicit model_reader(std::istream& in) : in_(in) {}

  /// The next word, or an empty one at the end of the file.
  std::string word_or_end() {
    std::string text;
    for (int c = in_.peek(); c == ' ' || c == '\t' || c == '\r' || c == '\n'; c = in_.peek()) {
      line_ += in_.get() == '\n' ? 1U : 0U;
    }
    in_.width(1000);
    in_ >> text;
    if (in_.bad()) fail("the file cannot be read");
    sum_.add(text);
    return text;
  }

  std::string word() {
    std::string text = word_or_end();
    if (text.empty()) fail("the file ends early; is it cut short?");
    return text;
  }

  void expect(std::string_view keyword) {
    if (word() != keyword) fail("expected \"", keyword, "\"; the file is damaged");
  }

  template <class Enum>
  Enum one_of(std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, word());
    if (found == names.end()) fail("expected a name such as ", names[0], "; the file is damaged");
    return static_cast<Enum>(found - names.begin());
  }

  template <class T = float>
  T number() {
    digits_.clear();
    digits_.str(word());
    T value{};
    if (!(digits_ >> value) || !digits_.eof()) fail("expected a number; the file is damaged");
    return value;
  }

  std::size_t count(std::string_view keyword, std::size_t most) {
    expect(keyword);
    const auto value = number<std::size_t>();
    if (value > most) fail(keyword, " ", value, " is above the limit of ", most);
    return value;
  }

  std::vector<float> numbers(std::string_view keyword, std::size_t size) {
    expect(keyword);
    std::vector<float> values(size);
    for (float& value : values) value = number();
    return values;
  }

  std::size_t checksum() const { return sum_.value(); }

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... cause) const {
    throw input_error(message("line ", line_, ": ", cause...));
  }

 private:
  static std::istringstream classic() {
    std::istringstream stream;
    stream.imbue(std::locale::classic());
    return stream;
  }

  std::istream& in_;
  std::istringstream digits_ = classic();
  std::size_t line_ = 1;
  word_checksum sum_;
};

}  // namespace stochjet::detail
