// With STOCHJET_WRONG this must not compile, and the compiler must name the concept.

#include <stochjet/stochjet.hpp>

int main() {
#ifdef STOCHJET_WRONG
  const auto distance = [](const auto& a) { return a.pt(); };
#else
  const auto distance = [](const auto& a, const auto& b) { return a.pt() * b.pt(); };
#endif
  const stochjet::clusterer qjets{distance};
}
