#include <iostream>
#include <string_view>
#include "studies.hpp"

int main(int argc, char** argv) try {
  const std::string_view which = argc == 2 ? argv[1] : "";
  if (which == "precision") {
    bench::print_precision_table();
  } else if (which == "groomers") {
    bench::print_groomer_table();
  } else {
    std::cerr << "usage: qjets_table precision|groomers\n";
    return 2;
  }
} catch (const std::exception& problem) {
  std::cerr << "qjets_table: " << problem.what() << '\n';
  return 1;
}
