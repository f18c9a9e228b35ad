#pragma once

#include <unistd.h>
#include <filesystem>
#include <fstream>
#include <record_reader.hpp>
#include <string>
#include <vector>

namespace test {

/// What the command reads from a file with this text.
inline std::vector<stochjet::cli::record> records_in(
    const std::string& text, stochjet::cli::content wanted = stochjet::cli::content::jets) {
  struct temporary {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("stochjet-test-" + std::to_string(getpid()));
    ~temporary() { std::filesystem::remove(path); }
  } const file;
  std::ofstream(file.path, std::ios::binary) << text;
  stochjet::cli::record_reader reader(file.path, wanted);
  std::vector<stochjet::cli::record> records;
  while (auto next = reader.next()) records.push_back(*next);
  return records;
}

}  // namespace test
