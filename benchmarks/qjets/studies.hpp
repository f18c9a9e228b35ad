#pragma once

#include "../samples.hpp"

// The tables of docs/analysis.md and docs/qjets-results.md, in Markdown on standard output.

namespace bench {

void print_precision_table();
void print_groomer_table();

}  // namespace bench
